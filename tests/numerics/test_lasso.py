import numpy as np
import pytest
from phenorisk.numerics import lasso
from phenorisk.numerics.arrays import Folds, Outcomes
from phenorisk.numerics.lasso import NotConverged, fit_lasso
from phenorisk.numerics.lasso_search import search_penalty
from phenorisk.numerics.logistic import fit_line
from phenorisk.numerics.narrow_matrix import NarrowMatrix
from phenorisk.numerics.sparse_matrix import SparseMatrix
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss


def problem(seed, n_rows=1500, n_columns=40, effect=1.0):
    random = np.random.default_rng(seed)
    shared = random.normal(size=(n_rows, 1))
    dense = random.random((n_rows, n_columns)) < expit(shared + random.uniform(-5, 0, n_columns))
    truth = effect * random.normal(size=n_columns) * (random.random(n_columns) < 0.3)
    has_outcome = random.random(n_rows) < expit(dense @ truth - 2)
    return dense, has_outcome, random.integers(1, 4, n_rows)


def fit(dense, has_outcome, penalty, kind=SparseMatrix):
    outcomes = Outcomes(has_outcome.astype(float), np.ones(len(dense)))
    return fit_lasso(kind(sparse.csr_array(dense)), outcomes, penalty)


def search(dense, has_outcome, fold):
    return search_penalty(Folds(sparse.csr_array(dense.astype(np.int8)), has_outcome, fold))


def by_scikit_learn(dense, has_outcome, penalty):
    model = LogisticRegression(alpha=penalty, l1_ratio=1, solver="newton-cd-gram", tol=1e-10)
    return model.fit(dense, has_outcome)


def assert_optimal(found, dense, has_outcome, penalty):
    residuals = expit(found.intercept + dense @ found.coefficients) - has_outcome
    gradient, is_used = dense.T @ residuals, found.coefficients != 0
    assert abs(residuals.sum()) < 1e-5 * penalty
    assert np.all(np.abs(gradient[~is_used]) <= penalty * (1 + 1e-5))
    np.testing.assert_allclose(
        gradient[is_used], -penalty * np.sign(found.coefficients[is_used]), rtol=1e-5
    )


@pytest.mark.parametrize("penalty", [0.1, 2, 14, 1000])
@pytest.mark.parametrize("shape", [(1500, 40), (200, 600), (300, 1)])
@pytest.mark.parametrize("kind", [SparseMatrix, NarrowMatrix])
def test_the_optimality_conditions_hold(kind, shape, penalty):
    dense, has_outcome, _ = problem(0, *shape)
    assert_optimal(fit(dense, has_outcome, penalty, kind), dense, has_outcome, penalty)


@pytest.mark.parametrize("kind", [SparseMatrix, NarrowMatrix])
def test_they_hold_with_empty_constant_repeated_and_separating_columns(kind):
    dense, has_outcome, _ = problem(1)
    dense = np.column_stack(
        [dense, dense[:, :3], ~dense[:, 3], has_outcome, dense[:, 0] | True, dense[:, 0] & False]
    )
    assert_optimal(fit(dense, has_outcome, 0.5, kind), dense, has_outcome, 0.5)


@pytest.mark.parametrize("seed", range(3))
def test_coefficients_agree_with_scikit_learn(seed):
    dense, has_outcome, _ = problem(seed)
    found, expected = fit(dense, has_outcome, 3), by_scikit_learn(dense, has_outcome, 3)
    np.testing.assert_allclose(found.coefficients, expected.coef_[0], atol=1e-4)
    assert found.intercept == pytest.approx(expected.intercept_[0], abs=1e-4)


def test_the_search_takes_the_penalty_that_scikit_learn_also_finds_best():
    dense, has_outcome, fold = problem(4, n_columns=12)
    found = search(dense, has_outcome, fold)

    def held_out_loss(penalty):
        risks = np.empty(len(dense))
        for each in (1, 2, 3):
            model = by_scikit_learn(dense[fold != each], has_outcome[fold != each], penalty)
            risks[fold == each] = model.predict_proba(dense[fold == each])[:, 1]
        return log_loss(has_outcome, risks)

    expected = {penalty: held_out_loss(penalty) for penalty in found.losses}
    assert found.losses == pytest.approx(expected, abs=2e-5)
    assert expected[found.penalty] == pytest.approx(min(expected.values()), abs=2e-5)
    assert min(expected) < found.penalty < max(expected)
    assert_optimal(found.fit, dense, has_outcome, found.penalty)


def test_with_no_predictor_the_model_is_the_base_rate():
    dense, has_outcome, fold = problem(5)
    found = search(dense[:, :0], has_outcome, fold)
    assert expit(found.fit.intercept) == pytest.approx(has_outcome.mean())


def test_the_search_converges_on_age_bins_of_very_different_sizes():
    random = np.random.default_rng(0)
    ages = random.normal(50, 13, 60_000).clip(20, 97)
    dense = ages[:, None] // 5 == np.arange(4, 20)
    has_outcome = random.random(len(ages)) < expit(ages / 25 - 5)
    found = search(dense, has_outcome, random.integers(1, 4, len(ages)))
    assert_optimal(found.fit, dense, has_outcome, found.penalty)


def test_the_loss_is_exact_for_log_odds_too_large_to_exponentiate():
    outcomes = Outcomes(np.array([0.0, 1, 1]), np.ones(3))
    assert outcomes.loss(np.array([900.0, 900, -900])) == 1800


def test_row_order_changes_nothing():
    dense, has_outcome, fold = problem(6)
    order = np.random.default_rng(0).permutation(len(dense))
    first, second = (
        search(dense, has_outcome, fold),
        search(dense[order], has_outcome[order], fold[order]),
    )
    assert first.fit.coefficients.tolist() == second.fit.coefficients.tolist()


def test_running_out_of_steps_is_an_error_and_not_a_model(monkeypatch):
    monkeypatch.setattr(lasso, "_MAX_STEPS", 1)
    with pytest.raises(NotConverged):
        fit(*problem(0)[:2], 1)


def test_a_line_agrees_with_scikit_learn():
    random = np.random.default_rng(0)
    points = random.poisson(3, 2000).astype(float)
    has_outcome = random.random(2000) < expit(0.4 * points - 3)
    expected = LogisticRegression(alpha=0, tol=1e-10).fit(points[:, None], has_outcome)
    assert fit_line(points, has_outcome, np.ones(len(points))) == pytest.approx(
        (expected.intercept_[0], expected.coef_[0, 0]), abs=1e-5
    )


def test_a_line_stays_finite_on_constant_or_separating_points():
    has_outcome = np.arange(40) < 10
    assert fit_line(np.full(40, 2.0), has_outcome, np.ones(40)) == pytest.approx((np.log(1 / 3), 0))
    intercept, slope = fit_line(has_outcome.astype(float), has_outcome, np.ones(40))
    assert expit(intercept) < 1e-6 and expit(intercept + slope) > 1 - 1e-6


@pytest.mark.parametrize("n_columns", [40, 400])
def test_real_values_in_a_sparse_matrix_are_fitted_as_they_are(n_columns):
    flags, has_outcome, fold = problem(3, n_columns=n_columns)
    dense = flags.astype(float)
    dense[:, 0] = np.random.default_rng(0).choice([0, 5.2, 5.9, 140], len(fold)) - 2 * has_outcome
    dense[:, 1] *= -0.3
    rows, outcomes = Folds(sparse.csr_array(dense), has_outcome, fold).whole()
    assert_optimal(fit_lasso(lasso.as_matrix(rows), outcomes, 3), dense, has_outcome, 3)


def test_only_equal_rows_are_merged():
    values = sparse.csr_array(np.array([[5.2], [5.9], [5.2], [-5.2], [0.5], [0]]))
    rows, outcomes = Folds(values, np.zeros(6, bool), np.arange(6)).whole()
    assert dict(zip(rows.toarray()[:, 0], outcomes.people, strict=True)) == {
        5.2: 2,
        5.9: 1,
        -5.2: 1,
        0.5: 1,
        0: 1,
    }


def test_a_weight_of_two_counts_as_two_people():
    dense, has_outcome, fold = problem(4)
    twice = np.r_[0:1500, 0:500]
    weighted = Folds(
        sparse.csr_array(dense.astype(np.int8)), has_outcome, fold, np.bincount(twice).astype(float)
    )
    assert search_penalty(weighted).losses == pytest.approx(
        search(dense[twice], has_outcome[twice], fold[twice]).losses
    )
