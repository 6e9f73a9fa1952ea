import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations, product

import numpy as np
import pytest
import xgboost as xgb
from phenorisk.model_files.reading import SavedModels
from phenorisk.numerics.arrays import Folds
from phenorisk.numerics.boosting import boosted_risks, search_boosting
from phenorisk.numerics.shapley import contributions
from scipy import sparse
from scipy.special import expit, logit
from sklearn.metrics import log_loss
from support.project import ROOT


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


def plain_risks(candidate, train, has_outcome, test, is_rounded=False):
    parameters = {
        "objective": "binary:logistic",
        "max_depth": candidate.max_depth,
        "eta": candidate.learning_rate,
        "base_score": has_outcome.mean(),
    }
    booster = xgb.train(parameters, xgb.DMatrix(train, has_outcome), candidate.n_trees)
    if not is_rounded:
        return booster.predict(xgb.DMatrix(test))
    trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
    leaves = booster.predict(xgb.DMatrix(test), pred_leaf=True).astype(int)
    values = [
        np.array([float(f"{each:.2g}") for each in tree["split_conditions"]])[own]
        for tree, own in zip(trees, leaves.T, strict=True)
    ]
    return expit(logit(has_outcome.mean()) + sum(values))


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
        plain_risks(search.chosen, matrix, has_outcome, matrix, is_rounded=True),
        atol=1e-5,
    )


def test_raw_values_go_the_way_of_their_bins():
    """Each value is a cut, and in float32 some are a little under it and some over."""
    random = np.random.default_rng(0)
    tenths = random.integers(40, 61, 6000)
    values = np.where(tenths == 60, np.nan, tenths / 10)[:, None]
    has_outcome = tenths % 2 == 0
    found = search_boosting(
        Folds(values, has_outcome, np.arange(6000) % 3), rates=[0.3], min_cell=5
    )
    booster = found.booster.save_raw("json").decode()
    np.testing.assert_allclose(boosted_risks(booster, values), has_outcome, atol=0.02)
    ends, beyond = (
        boosted_risks(booster, np.array(each)) for each in ([[4], [5.9]], [[-1e9], [1e9]])
    )
    assert ends.tolist() == beyond.tolist()


def test_contributions_are_shapley_shares_against_one_person_with_no_indicator():
    random = np.random.default_rng(0)
    dense = np.column_stack([random.integers(20, 90, 9000), random.random((9000, 3)) < 0.4])
    risks = expit(np.sin(dense[:, 0] / 3) + 2 * dense[:, 1] * dense[:, 2] - dense[:, 3])
    folds = Folds(sparse.csr_array(dense), random.random(9000) < risks, np.arange(9000) % 3)
    booster = search_boosting(folds, depths=[8], rates=[0.3]).booster.save_raw("json").decode()

    def log_odds(rows):
        return logit(boosted_risks(booster, sparse.csr_array(rows)))

    people = dense[:200]
    shares = contributions(booster, sparse.csr_array(people), [0])
    nobodies = np.column_stack([np.arange(20, 90), np.zeros((70, 3))])
    reference = nobodies[np.abs(log_odds(nobodies) - shares[0, -1]).argmin()]
    expected = np.zeros((200, 4))
    for order in permutations(range(4)):
        rows = np.tile(reference, (200, 1))
        for column in order:
            before = log_odds(rows)
            rows[:, column] = people[:, column]
            expected[:, column] += (log_odds(rows) - before) / 24
    np.testing.assert_allclose(shares[:, :-1], expected, atol=1e-5)
    np.testing.assert_allclose(expit(shares.sum(axis=1)), expit(log_odds(people)), atol=1e-6)
    assert not shares[:, :-1][people == 0].any()


def test_contributions_sum_to_the_risk_of_a_version_1_model(tmp_path):
    shutil.unpack_archive(ROOT / "tests/released/models_v1.zip", tmp_path)
    [row] = [row for row in SavedModels(tmp_path).rows if row["design_id"] == "constrained_gbm"]
    saved = json.loads(row["state"])
    booster = json.dumps(saved["booster"])
    random = np.random.default_rng(0)
    flags = random.random((500, len(saved["predictors"]) - 1)) < 0.2
    people = sparse.csr_array(np.column_stack([random.integers(30, 90, 500), flags]))
    shares = contributions(booster, people, [0])
    np.testing.assert_allclose(
        expit(shares.sum(axis=1)), boosted_risks(booster, people), rtol=0, atol=1e-6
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
    assert search.gain_shares[:2].sum() > 0.9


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


def test_no_leaf_is_a_few_heavy_people():
    random = np.random.default_rng(0)
    values = random.integers(0, 40, (3000, 3)).astype(float)
    weights = np.where(random.random(3000) < 0.03, 40.0, 1)
    has_outcome = random.random(3000) < expit(np.sin(values.sum(axis=1) / 8) * 2)
    folds = Folds(sparse.csr_array(values + 1), has_outcome, np.arange(3000) % 3, weights)
    booster = search_boosting(folds, depths=[8], rates=[0.3], min_cell=5).booster
    leaves = booster.predict(xgb.DMatrix(values + 1), pred_leaf=True)
    assert min(np.unique(each, return_counts=True)[1].min() for each in leaves.T) >= 5
