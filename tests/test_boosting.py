from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
import xgboost as xgb
from phenorisk.numerics.arrays import Folds
from phenorisk.numerics.boosting import boosted_risks, gain_shares, search_boosting
from scipy import sparse
from sklearn.metrics import log_loss


@pytest.fixture(scope="module")
def problem():
    """Risk is high when exactly one of the first two predictors is present."""
    random = np.random.default_rng(0)
    dense = random.random((3000, 6)) < 0.4
    has_outcome = random.random(3000) < np.where(dense[:, 0] ^ dense[:, 1], 0.4, 0.05)
    return sparse.csr_array(dense.astype(np.int8)), has_outcome, random.integers(1, 4, 3000)


@pytest.fixture(scope="module")
def search(problem):
    return search_boosting(Folds(*problem))


def plain_risks(candidate, train, has_outcome, test):
    parameters = {
        "objective": "binary:logistic",
        "max_depth": candidate.max_depth,
        "eta": candidate.learning_rate,
        "base_score": has_outcome.mean(),
    }
    booster = xgb.train(parameters, xgb.DMatrix(train, has_outcome), candidate.n_trees)
    return booster.predict(xgb.DMatrix(test))


def test_merged_rows_give_what_plain_xgboost_gives(problem, search):
    matrix, has_outcome, fold = problem
    held_out = np.empty(len(fold))
    for each in (1, 2, 3):
        held_out[fold == each] = plain_risks(
            search.chosen, matrix[fold != each], has_outcome[fold != each], matrix[fold == each]
        )

    assert search.chosen.loss == pytest.approx(log_loss(has_outcome, held_out), abs=1e-5)
    np.testing.assert_allclose(
        boosted_risks(search.booster.save_raw("json").decode(), matrix),
        plain_risks(search.chosen, matrix, has_outcome, matrix),
        atol=1e-5,
    )


def test_dropping_candidates_early_loses_next_to_nothing(problem, search):
    whole_grid = [
        search_boosting(Folds(*problem), depths=[depth], rates=[rate]).chosen
        for depth, rate in product((2, 4, 6, 8), (0.05, 0.1, 0.3))
    ]
    assert {each.max_depth for each in search.candidates} == {2, 4, 6, 8}
    assert len(search.candidates) < len(whole_grid)
    assert search.chosen.loss == min(each.loss for each in search.candidates)
    assert search.chosen.loss == pytest.approx(min(each.loss for each in whole_grid), rel=0.002)


def test_thinned_folds_keep_every_case_and_weigh_as_much_as_everyone(problem):
    matrix, has_outcome, fold = problem
    distinct = np.arange(len(fold))[:, None].astype(float)
    (train, fitted), (held_out, judged) = Folds(distinct, has_outcome, fold).split(1, 500)
    assert len(train) + len(held_out) == has_outcome.sum() + 500
    assert set(fold[held_out[:, 0].astype(int)]) == {1} != set(fold[train[:, 0].astype(int)])
    assert judged.cases.sum() == has_outcome[fold == 1].sum()
    assert fitted.people.sum() + judged.people.sum() == pytest.approx(matrix.shape[0])


def test_importance_goes_to_the_planted_pair(search):
    assert gain_shares(search.booster)[:2].sum() > 0.9


def test_threads_change_nothing(problem, search):
    with ThreadPoolExecutor(3) as pool:
        again = search_boosting(Folds(*problem), pool.map)
    assert again.booster.save_raw() == search.booster.save_raw()


@pytest.mark.parametrize("n_others", [300, 600, 601])
def test_thinning_takes_from_every_fold_when_they_are_dealt_in_turn(n_others):
    people = np.arange(n_others + 30)
    folds = Folds(people[:, None].astype(float), people >= n_others, people % 3)
    for fold_id in folds.ids:
        _, (_, held_out) = folds.split(fold_id, 200)
        assert held_out.people.sum() == pytest.approx(len(people) / 3, rel=0.02)
