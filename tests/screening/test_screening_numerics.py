import numpy as np
import pytest
from phenorisk.evaluation.hiding import hide
from phenorisk.learning.predictors import Feature, Predictors
from phenorisk.numerics.arrays import Outcomes
from phenorisk.numerics.dense_matrix import DenseMatrix
from phenorisk.numerics.discrimination import column_aurocs
from phenorisk.numerics.information import value_of_flag, value_of_number
from phenorisk.numerics.joint_gaussian import JointGaussian, fit_joint_gaussian
from phenorisk.numerics.lasso import fit_lasso
from phenorisk.numerics.naive_bayes import held_out_evidence, learn_evidence, select_backward
from phenorisk.numerics.roc import Roc
from scipy.special import expit
from scipy.stats import multivariate_normal
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import mutual_info_score, roc_auc_score, roc_curve
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from support.screening import training_on


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def sample(random):
    has_outcome = random.random(4000) < 0.2
    return random.normal(
        100 + has_outcome[:, None] * [8, 4, 0], 10 + 3 * has_outcome[:, None]
    ), has_outcome


def evidence_in(model, values):
    joint = model.predict_joint_log_proba(values)
    prior = np.log(model.class_count_[1] / model.class_count_[0])
    return joint[:, 1] - joint[:, 0] - prior


def test_uncalibrated_naive_bayes_equals_scikit_learns(sample):
    values, has_outcome = sample
    found = sum(learn_evidence(each, has_outcome, 0).of(each) for each in values.T)
    np.testing.assert_allclose(
        found, evidence_in(GaussianNB(var_smoothing=0).fit(*sample), values), atol=1e-10
    )
    levels = np.digitize(values, [95, 110]).astype(float)
    found = sum(learn_evidence(each, has_outcome, 3).of(each) for each in levels.T)
    np.testing.assert_allclose(
        found, evidence_in(CategoricalNB().fit(levels, has_outcome), levels), atol=1e-10
    )


def test_a_missing_value_is_skipped_in_learning_and_in_prediction(sample):
    values, has_outcome = sample[0][:, :1], sample[1]
    gappy = np.where(np.arange(4000) % 3 == 0, np.nan, values[:, 0])
    is_known = ~np.isnan(gappy)
    expected = evidence_in(
        GaussianNB(var_smoothing=0).fit(values[is_known], has_outcome[is_known]), values
    )
    np.testing.assert_allclose(
        learn_evidence(gappy, has_outcome, 0).of(gappy), expected * is_known, atol=1e-10
    )


def test_backward_selection_drops_copies_that_count_a_weak_feature_many_times(sample, random):
    values = sample[0][:, [0, 1, 1, 1, 1, 1]]
    ratios = held_out_evidence(values, sample[1], [0] * 6, random.integers(1, 4, 4000))
    kept = select_backward(ratios, sample[1], np.ones(4000))
    assert (kept[0], len(kept)) == (0, 2)


def test_the_dense_lasso_agrees_with_scikit_learn(sample):
    values = (sample[0] - 100) / 10
    found = fit_lasso(DenseMatrix(values), Outcomes(sample[1].astype(float), np.ones(4000)), 30)
    expected = LogisticRegression(
        alpha=30, l1_ratio=1, solver="saga", tol=1e-10, max_iter=5000
    ).fit(values, sample[1])
    np.testing.assert_allclose(
        [found.intercept, *found.coefficients],
        [*expected.intercept_, *expected.coef_[0]],
        atol=1e-5,
    )


def test_conditioning_agrees_with_the_textbook_formulas(random):
    root = random.normal(size=(5, 5))
    model = JointGaussian(random.normal(size=5), random.normal(size=5), root @ root.T)
    values = np.array([[0.3, np.nan, -1, np.nan, 2]])
    known, missing = [0, 2, 4], [1, 3]
    inner, across = model.covariance[np.ix_(known, known)], model.covariance[np.ix_(missing, known)]
    slopes = across @ np.linalg.inv(inner)
    densities = [
        multivariate_normal(mean[known], inner).logpdf(values[0, known])
        for mean in (model.means + model.shifts, model.means)
    ]

    found = model.condition(values)

    assert found.log_ratios[0] == pytest.approx(densities[0] - densities[1])
    np.testing.assert_allclose(
        found.means[0, missing],
        model.means[missing] + slopes @ (values[0, known] - model.means[known]),
    )
    np.testing.assert_allclose(
        found.shifts[0, missing], model.shifts[missing] - slopes @ model.shifts[known]
    )
    np.testing.assert_allclose(
        found.variances[0, missing],
        (model.covariance[np.ix_(missing, missing)] - slopes @ across.T).diagonal(),
    )


def test_a_planted_gaussian_is_recovered_from_values_missing_at_random(random):
    has_outcome = np.arange(6000) % 2 == 0
    values = random.multivariate_normal([0, 0], [[1, 0.7], [0.7, 1]], 6000) + has_outcome[
        :, None
    ] * [1, 0.5]
    values[(values[:, 0] < 0) & (random.random(6000) < 0.8), 1] = np.nan
    model = fit_joint_gaussian(values, has_outcome)
    np.testing.assert_allclose(
        [*model.means, *model.shifts, model.covariance[0, 1]], [0, 0, 1, 0.5, 0.7], atol=0.07
    )


def test_expected_information_and_change_of_decision_match_simulation(random):
    log_odds, cutoff, size = np.array([-2.0]), -1.5, 400_000
    has_outcome = random.random(size) < expit(log_odds)
    measured = random.normal(1.2 * has_outcome)
    bits, change = value_of_number(log_odds, np.array([1.2]), cutoff)
    assert bits[0] == pytest.approx(
        mutual_info_score(has_outcome, (measured * 5).astype(int)) / np.log(2), rel=0.03
    )
    assert change[0] == pytest.approx(
        np.mean(log_odds + 1.2 * (measured - 0.6) >= cutoff), abs=0.003
    )
    answer = random.random(size) < np.where(has_outcome, 0.5, 0.2)
    bits, change = value_of_flag(log_odds, np.array([0.2]), np.log([4]), cutoff)
    assert bits[0] == pytest.approx(mutual_info_score(has_outcome, answer) / np.log(2), rel=0.03)
    assert change[0] == pytest.approx(answer.mean(), abs=0.003)


def test_roc_points_agree_with_scikit_learn(sample):
    scores, has_outcome = sample[0][:, 0].round(), sample[1]
    false_alarms, sensitivity, thresholds = roc_curve(has_outcome, scores, drop_intermediate=False)
    roc, at = Roc.of(scores, has_outcome), np.argmax(sensitivity >= 0.8)
    n_cases, n_others = has_outcome.sum(), (~has_outcome).sum()
    assert roc.others[roc.step_at(0.8)] / n_others == false_alarms[at]
    assert roc.cases_among(np.sum(scores >= thresholds[at])) / n_cases == sensitivity[at]
    np.testing.assert_allclose(
        roc.counts_at(thresholds - 0.5), [sensitivity * n_cases, false_alarms * n_others]
    )
    assert column_aurocs(scores[has_outcome, None], scores[~has_outcome, None])[0] == pytest.approx(
        roc_auc_score(has_outcome, scores)
    )
    assert Roc.of(np.ones(4000), has_outcome).cases_among(1200) == pytest.approx(0.3 * n_cases)


@pytest.mark.parametrize(
    ("mechanism", "cause"), [("completely_at_random", None), ("at_random", 0), ("not_at_random", 1)]
)
def test_what_is_hidden_depends_on_what_the_mechanism_says(mechanism, cause, random):
    values = random.normal(size=(4000, 2))
    features = [Feature(name, name, "number", [], 1) for name in ("age", "bmi")]
    patients = training_on(Predictors.of(features, values), np.zeros(4000, bool))
    hidden = np.isnan(hide(patients, mechanism, 0.25, 0))
    assert hidden.mean(axis=0).tolist() == [0, 0.25]
    assert [np.corrcoef(hidden[:, 1], each)[0, 1] < -0.1 for each in values.T] == [
        cause == 0,
        cause == 1,
    ]


def test_a_level_with_a_small_count_gives_no_evidence():
    has_outcome = np.arange(200) < 50
    is_flagged = np.isin(np.arange(200), [0, 1, *range(50, 57)]).astype(float)
    assert learn_evidence(is_flagged, has_outcome, 2, min_cell=5).by_level == [0, 0]


def test_a_feature_with_no_value_in_the_sample_gives_no_evidence(sample):
    values = np.column_stack([sample[0][:, 0], np.full(4000, np.nan)])
    model = fit_joint_gaussian(values, sample[1])
    first, second = model.condition(np.array([[110, np.nan], [110, 3]])).log_ratios
    assert first == pytest.approx(second)
    assert first > 0
