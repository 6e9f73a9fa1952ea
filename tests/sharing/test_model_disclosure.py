"""Playing the recipient of fitted models, with record numbers, outliers and rare flags planted."""

import json
import shutil
from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import xgboost as xgb
from phenorisk.evaluation.revealing import best_fixed_order
from phenorisk.evaluation.single_factors import learn_factors
from phenorisk.learning.fitting import fit_design
from phenorisk.learning.learner import restore
from phenorisk.learning.predictors import Columns, Feature, Predictors
from phenorisk.learning.unusual_patterns import learn_patterns
from phenorisk.learning.usable import usable_training
from phenorisk.model_files.format import model_of
from phenorisk.model_files.reading import SavedModels
from phenorisk.numerics.arrays import Folds
from phenorisk.numerics.boosting import search_boosting
from phenorisk.numerics.joint_gaussian import fit_joint_gaussian
from phenorisk.numerics.naive_bayes import learn_evidence
from scipy import sparse
from scipy.special import expit
from support import model_attacks as attacks
from support.project import ROOT
from support.screening import MODEL_IDS, fit, settings_at, training_on

N_CASES, N_OTHERS = 303, 1699
ROWS = np.arange(N_CASES + N_OTHERS)
IS_CASE = ROWS < N_CASES
each_cell_size = pytest.mark.parametrize("k", [5, 11])


def flag(cases, others):
    return np.isin(ROWS, [*cases, *(N_CASES + each for each in others)]).astype(float)


def planted(outlier=2917.3):
    random = np.random.default_rng(0)
    size = len(ROWS)
    columns = {
        "record": 7_000_000 + random.choice(900_000, size, False) * 1.0 + 300_001 * IS_CASE,
        "glucose": random.normal(100 + 15 * IS_CASE, 15).round(3),
        "ratio": np.where(
            random.random(size) < 0.2 + 0.4 * IS_CASE, np.nan, random.gamma(2, 1, size)
        ),
        "stays": flag(range(200, 240), range(901, 904)) * (1 + ROWS % 2),
        "few_cases": flag(range(3), range(400)),
        "few_others": flag(range(10, 50), range(500, 502)),
        "first": flag(range(100, 160), range(600, 640)),
        "second": flag(range(158, 200), range(639, 700)),
        "gappy": np.where(ROWS % 700 == 699, np.nan, random.random(size) < 0.2 + 0.3 * IS_CASE),
    }
    columns["glucose"][:2] = outlier, -outlier
    features = [
        Feature(name, name, "number" if np.nanmax(own) > 1 else "flag", [], 1)
        for name, own in columns.items()
    ]
    values = np.column_stack(list(columns.values()))
    return training_on(Predictors.of(features, values), IS_CASE)


@cache
def fitted(k):
    return fit(planted(), k)


def models_at(k):
    """As the model file has them."""
    return model_of(list(fitted(k).values()))["models"]


def factors_and_order(patients, k):
    usable, _ = usable_training(patients, settings_at(k))
    joint = restore(fit(patients, k, ["joint_bayes"])["joint_bayes"])
    return learn_factors(usable, 0.8, k), best_fixed_order(joint.model, usable)


def fit_study_design(algorithm, k, numbers, flags):
    """The model's state, and what tuning tried."""
    features = [Feature(name, name, "number", [], 1) for name in numbers]
    values, held = (np.reshape([*each.values()], (-1, len(ROWS))).T for each in (numbers, flags))
    indicators = Columns({name: name for name in flags}, sparse.csr_array(held.astype(np.int8)))
    found = fit_design(
        settings_at(k) | {"algorithm": algorithm},
        training_on(Predictors(features, values, indicators), IS_CASE),
    )
    return json.loads(found["state"]), found["candidates"]


def test_with_no_minimum_the_attacks_find_what_was_planted():
    found = attacks.screening_counts(models_at(1), N_CASES, N_OTHERS, 5)
    assert found["undo_ridge", "few_cases", "cases", True] == 3
    assert found["undo_ridge", "few_others", "others", True] == 2
    assert found["bayes_ratios", "few_cases", "cases"] == 3
    assert found["bayes_ratios", "stays", "sum in others"] == 4
    assert found["lasso_means", "gappy", "value", 0, "missing"] == 2
    together = attacks.flags_together(models_at(1), N_CASES, N_OTHERS)
    assert together["first", "second", "within"] == pytest.approx(3, abs=1e-8)


def test_the_attacks_find_counts_in_what_an_earlier_release_saved(tmp_path):
    shutil.unpack_archive(ROOT / "tests/released/models_v1.zip", tmp_path)
    saved = {row["design_id"]: row for row in SavedModels(tmp_path).rows}
    models = model_of([saved[name] for name in MODEL_IDS])["models"]
    odds = Fraction(np.exp(models["joint_bayes"]["base_log_odds"])).limit_denominator(10_000)
    found = max(
        (
            attacks.screening_counts(models, n * odds.numerator, n * odds.denominator, 5)
            for n in range(1, 9)
        ),
        key=len,
    )
    assert {"undo_ridge", "flags_together"} <= {name[0] for name in found}
    trees = json.loads(saved["constrained_gbm"]["state"])["booster"]
    assert attacks.exact_tree_numbers(json.dumps(trees))


def test_plain_xgboost_gives_away_a_leafs_count_and_patients_values():
    values = planted().values[:, [0, 5]]
    parameters = {"objective": "binary:logistic", "base_score": IS_CASE.mean(), "max_depth": 2}
    booster = xgb.train(parameters, xgb.DMatrix(values, IS_CASE), 1).save_raw("json").decode()
    assert attacks.small_counts(attacks.leaf_covers(booster), 5, 1e-3)
    assert set(attacks.splits(booster)[0]) <= set(values[:, 0])


@each_cell_size
def test_no_attack_finds_a_count(k):
    assert attacks.screening_counts(models_at(k), N_CASES, N_OTHERS, k) == {}
    assert attacks.exact_tree_numbers(models_at(k)["gbm"]["booster"]) == []


@each_cell_size
def test_what_can_be_worked_out_is_a_multiple_of_the_cell_size(k):
    sizes = [round(each / k) * k for each in (N_CASES, N_OTHERS)]
    together = attacks.flags_together(models_at(k), *sizes)
    alone = attacks.undo_ridge(models_at(k), *sizes)
    # That flag's counts are multiples too, but of those who have a value.
    estimates = [count for (name, *_), count in alone.items() if name != "gappy"]
    estimates.append(together["first", "second", "within"])
    np.testing.assert_allclose(
        np.array(estimates) / k, np.round(np.array(estimates) / k), atol=1e-8
    )
    assert max(estimates) > 1000


@each_cell_size
def test_one_case_or_two_gives_the_same_moments_and_evidence(k):
    def learned(n_cases):
        values = np.column_stack(
            [flag(range(n_cases), range(400)), flag(range(99), range(350, 500))]
        )
        joint = fit_joint_gaussian(values, IS_CASE, k)
        evidence = [learn_evidence(values[:, 0], IS_CASE, levels, k) for levels in (0, 2)]
        return [each.tolist() for each in vars(joint).values()], evidence

    assert learned(1) == learned(2) != learned(20)


def test_a_small_count_stays_hidden_however_much_its_people_weigh():
    weights = np.where((ROWS < 3) | (ROWS % 7 == 0), 20.0, 1 + ROWS % 3)
    rows = fit(replace(planted(), weights=weights), 5, ["naive_bayes_all", "lasso_best"])
    bayes, lasso = (restore(each) for each in rows.values())
    assert bayes.state_["evidence"][4]["by_level"] == [0, 0]
    assert not {4, 5} & set(lasso.columns)

    def moments(n_cases):
        values = flag(range(10, 10 + n_cases), range(400))[:, None]
        return [
            each.tolist() for each in vars(fit_joint_gaussian(values, IS_CASE, 5, weights)).values()
        ]

    assert moments(1) == moments(4) != moments(60)


def test_how_unusual_a_gap_is_tells_no_count():
    def learned(n_gaps):
        patients = planted()
        patients.values[-n_gaps:, 1] = np.nan
        patterns = learn_patterns(patients, [1, 2], 5)
        return patterns["surprises"].tolist(), patterns["limit"]

    assert learned(1) == learned(4) != learned(28) == learned(32)


@each_cell_size
def test_how_far_out_an_outlier_lies_changes_no_model(k):
    further = planted(outlier=88_888.8)
    assert fit(further, k) == fitted(k)
    assert factors_and_order(further, k) == factors_and_order(planted(), k)


@each_cell_size
def test_splits_knots_and_thresholds_are_round_with_enough_people_between(k):
    models, values = models_at(k), planted().values
    splits, factors = attacks.splits(models["gbm"]["booster"]), factors_and_order(planted(), k)[0]
    for column, (name, step) in enumerate({"record": 10_000, "glucose": 1, "ratio": 0.1}.items()):
        known = values[~np.isnan(values[:, column]), column]
        cuts = [each for each in splits[column] if abs(each) != 1e38]
        knots = models["joint_bayes"]["knots"][column]
        shared = np.array([*cuts, *knots, factors[name][1]]) / step
        np.testing.assert_allclose(shared, shared.round(), rtol=0, atol=1e-9)
        for edges in (cuts, knots[1:-1], knots[:1], knots[-1:]):
            assert np.histogram(known, [-np.inf, *edges, np.inf])[0].min() >= k
    assert not {4, 5} & set(splits)
    assert all(each == float(f"{each:.2g}") for each in models["thresholds"].values())


def test_a_split_on_whether_a_value_is_known_tells_no_extreme():
    values = np.where(IS_CASE, np.nan, 1234.5 + ROWS)[:, None]
    booster = search_boosting(Folds(values, IS_CASE, ROWS % 3), rates=[0.3], min_cell=5).booster
    assert np.abs(attacks.splits(booster.save_raw("json").decode())[0]).tolist() == [1e38]
    risks = booster.inplace_predict(np.array([[np.nan], [-1e9], [2000], [1e9]]))
    assert risks[0] > 0.9 > 0.1 > risks[1] == risks[2] == risks[3]


@each_cell_size
def test_round_thresholds_still_reach_the_sensitivity(k):
    cases = planted().predictors.take(IS_CASE)
    for model_id, row in fitted(k).items():
        assert 0.8 <= np.mean(restore(row).risks(cases) >= row["threshold"]) < 0.92, model_id
    sign, threshold = factors_and_order(planted(), k)[0]["glucose"]
    assert 0.8 <= np.mean(sign * cases.values[:, 1] >= threshold) < 0.85


@pytest.mark.parametrize("factor", [2, 1 / 18, -2.2])
def test_a_number_in_two_units_gets_one_lasso_term_though_each_is_clipped_apart(factor):
    patients = planted()
    patients.values[:, 2] = factor * patients.values[:, 1]
    terms = json.loads(fit(patients, 5, ["lasso_best"])["lasso_best"]["state"])["terms"]
    assert {1, 2} & {each["column"] for each in terms} == {1}


def test_a_cell_size_above_the_number_of_cases_still_gives_models():
    patients = planted().take(slice(N_CASES - 15, None))
    for row in fit(patients, 50).values():
        risks = restore(row).risks(patients.predictors)
        assert ((risks > 0) & (risks < 1)).all()


@each_cell_size
def test_study_trees_have_large_leaves_and_no_indicator_with_a_small_count(k):
    random = np.random.default_rng(0)
    ages = random.integers(20, 80, len(ROWS)) + 15 * IS_CASE
    ages[0] = 117
    matrix = sparse.csr_array(np.column_stack([ages, planted().values[:, 4:8]]).astype(np.int32))
    flags = dict(zip("abcd", planted().values[:, 4:8].T, strict=True))
    state, _ = fit_study_design("xgboost", k, {"age": ages}, flags)
    assert [each["predictor_id"] for each in state["predictors"]] == ["age", *flags]
    trees = json.dumps(state["booster"])
    booster = xgb.Booster(model_file=bytearray(trees, "utf-8"))
    leaves = booster.predict(xgb.DMatrix(matrix), pred_leaf=True)
    assert min(np.unique(each, return_counts=True)[1].min() for each in leaves.T) >= k
    assert set(attacks.splits(trees)) == {0, 3, 4}
    assert attacks.exact_tree_numbers(trees) == []


@each_cell_size
def test_a_logistic_model_is_rounded_only_if_it_could_be_solved_for_a_small_count(k):
    def solved(holders, min_cell):
        lasso, candidates = fit_study_design("lasso", min_cell, {}, {"code:1": holders})
        points, _ = fit_study_design("points", min_cell, {"points:score": holders}, {})
        [penalty] = [each["penalty"] for each in candidates if each["is_chosen"]]
        fits = [(lasso, penalty), (points, 0)]
        log_odds = [each["intercept"] + each["predictors"][0]["coefficient"] for each, _ in fits]
        assert expit(log_odds[1]) == pytest.approx(IS_CASE[holders > 0].mean(), rel=0.011)
        return [
            attacks.cases_behind_risk(each, penalty, len(ROWS), 50)[:1]
            for each, (_, penalty) in zip(log_odds, fits, strict=True)
        ]

    rare, common = flag(range(3), range(400)), flag(range(23), range(400))
    assert solved(rare, 1) == [[(3, 403)]] * 2
    assert solved(rare, k) == [[], []]
    assert solved(common, k) == [[(23, 423)]] * 2
