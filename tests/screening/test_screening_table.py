"""The flat screening table, from file to results."""

import re

import numpy as np
import pandas as pd
import pytest
from phenorisk.evaluation import screening
from phenorisk.learning.examples import Tables
from phenorisk.sources.cache import Cache
from phenorisk.sources.flat.entries import FlatTable
from phenorisk.sources.mount import mount
from scipy.special import expit
from sklearn.metrics import roc_auc_score
from support.project import ROOT, Project
from support.screening import MODEL_IDS

GUIDELINES = ("uspstf_2015", "uspstf_2021", "ada_2015", "ada_2024", "ada_risk_test")
# What is known, then the five decisions and the risk test's points, worked out by hand.
PATIENTS = {
    -1: ({}, "00000", 0),
    -2: ({"age": 39, "bmi": 25}, "01010", 1),
    -3: ({"age": 40, "bmi": 25, "sex": "Male"}, "11010", 3),
    -4: ({"age": 70, "bmi": 24.9}, "00110", 3),
    -5: ({"age": 71, "bmi": 30}, "00111", 5),
    -6: ({"age": 45}, "00110", 1),
    -7: ({"age": 34, "bmi": 23, "race": "asian"}, "00110", 0),
    -8: ({"age": 34, "bmi": 24, "race": "black"}, "00000", 0),
    -9: ({"age": 34, "bmi": 25, "bp_systolic": 130}, "00010", 1),
    -10: ({"age": 34, "bmi": 25, "hdl": 35}, "00000", 1),
    -11: ({"age": 34, "bmi": 25, "hdl": 34.9}, "00110", 1),
    -12: ({"age": 30, "bmi": 20, "sex": "female", "gestational_diabetes": 1}, "00010", 1),
    -13: ({"age": 50, "bmi": 40, "sex": "male", "gestational_diabetes": 0}, "11111", 6),
}


def people(size=4000):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "person_id": np.arange(size) + 2**60,
            "age": random.integers(20, 80, size),
            "sex": random.choice(["male", "female"], size),
            "race": random.choice(["white", "black", "asian"], size),
            "bmi": random.normal(28, 5, size).round(1),
            "bp_systolic": random.normal(120, 12, size).round(),
            "hdl": random.normal(55, 10, size).round(),
        }
    )
    frame["body_mass_copy"] = frame.bmi * 2
    frame["gestational_diabetes"] = ((frame.sex == "female") & (random.random(size) < 0.2)).astype(
        int
    )
    log_odds = (
        -2.5
        + (frame.bmi - 28) / 4
        - (frame.hdl - 55) / 15
        + (frame.age - 50) / 30
        + 1.5 * frame.gestational_diabetes
    )
    frame["diabetes"] = (random.random(size) < expit(log_odds)).astype(int)
    frame["HbA1c %"] = random.normal(5.5, 0.3, size) + frame.diabetes
    frame["age_at_diagnosis"] = frame.age.where(frame.diabetes == 1)
    frame["follow_up_flag"] = frame.diabetes
    frame.loc[random.random(size) < 0.3, "hdl"] = None
    frame["MRN"] = 7_000_001 + 3 * np.arange(size)
    frame["team"] = random.choice(["Dr Aaa", "Dr Bbb"], size)
    extra = pd.DataFrame([known | {"person_id": key} for key, (known, *_) in PATIENTS.items()])
    return pd.concat([frame, extra]).convert_dtypes()


def built(folder, frame, selection):
    frame.to_parquet(folder / "people.parquet", index=False)
    project = Project(folder / "project", screening=folder / "people.parquet")
    project.write_seed("screening/screening_costs.csv", "feature_id,cost\nbody_mass_copy,1.5\n")
    project.log = project.build(*selection)
    return project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return built(tmp_path_factory.mktemp("flat"), people(), [])


@pytest.mark.slow
def test_it_builds_with_no_cdm_and_no_demo(project):
    assert project.rows("select database_id, is_synthetic from build_inputs") == [
        ("screening", False)
    ]
    assert project.table("model_performance") == []
    assert project.rows("select distinct status from screening_performance") == [("ok",)]


@pytest.mark.slow
@pytest.mark.parametrize("person_id", PATIENTS)
def test_guidelines(person_id, project):
    found = project.frame(
        f"from screening_guideline_points where person_id = {person_id}"
    ).set_index("model_id")
    decisions = "".join(str(int(found.should_screen[each])) for each in GUIDELINES)
    assert (decisions, found.points.ada_risk_test) == PATIENTS[person_id][1:]


@pytest.mark.slow
def test_a_patient_with_nothing_known_gets_the_base_rate_and_a_risk_from_every_model(project):
    risks = dict(
        project.rows("select model_id, risk from screening_predictions where person_id = -1")
    )
    assert all(0 < risks[each] < 1 for each in MODEL_IDS)
    for each in ("naive_bayes_all", "naive_bayes_selected", "joint_bayes"):
        assert risks[each] == pytest.approx(people().diabetes.mean(), abs=1e-12)


@pytest.mark.slow
def test_columns_that_define_the_label_are_never_predictors(project):
    assert project.rows(
        "select feature_id, left_out_because from screening_missingness "
        "where left_out_because is not null and feature_id not in ('mrn', 'team') order by all"
    ) == [
        ("age_at_diagnosis", "it all but equals the label"),
        ("follow_up_flag", "it all but equals the label"),
        ("hba1c_%", "its name says that it defines the label"),
    ]
    assert project.rows("select max(auroc) < 0.9 from screening_performance") == [(True,)]


@pytest.mark.slow
def test_columns_that_identify_people_are_named_and_reach_no_model(project):
    assert project.log.count("Left out, as they identify people: mrn, team") == 1
    states = dict(project.rows("select design_id, state from fits where stage = 'train'"))
    assert set(states) == set(MODEL_IDS)
    assert not re.search("mrn|team|aaa", "".join(states.values()))


@pytest.mark.slow
def test_performance_agrees_with_the_predictions(project):
    rows = project.frame(
        "from screening_predictions join screening_labels using (database_id, person_id, is_test)"
    )
    performance = project.frame("from screening_performance").set_index("model_id")
    for model_id, own in rows[rows.model_id != "ada_risk_test"].groupby("model_id"):
        is_case = own.has_diabetes.astype(bool)
        found = performance.loc[model_id]
        assert found.auroc == pytest.approx(roc_auc_score(is_case, own.risk))
        assert found.sensitivity == pytest.approx(own.should_screen[is_case].mean())
        assert found.specificity == pytest.approx(1 - own.should_screen[~is_case].mean())
        assert found.tests_per_case == pytest.approx(1 / is_case[own.should_screen].mean())
    assert performance.sensitivity[list(MODEL_IDS)].between(0.7, 0.9).all()
    test = people().set_index("person_id").loc[rows.person_id.unique()]
    known = test.dropna(subset="hdl").astype({"hdl": float, "diabetes": int})
    hdl = performance.loc["factor:hdl"]
    assert (hdl.auroc, hdl.availability) == pytest.approx(
        (roc_auc_score(known.diabetes, -known.hdl), len(known) / len(test))
    )
    assert hdl.direction == "at or below"


@pytest.mark.slow
def test_the_path_and_the_hidden_values_show_what_was_planted(project):
    first = project.rows(
        "select distinct feature_id from screening_lasso_path where entry_order = 1"
    )
    assert first in ([("bmi",)], [("body_mass_copy",)])
    [(odds_ratio,)] = project.rows(
        "select arg_min(odds_ratio_per_unit, penalty) from screening_lasso_path "
        "where (feature_id, term) = ('age', 'value')"
    )
    assert np.log(odds_ratio) == pytest.approx(1 / 30, abs=0.008)
    hidden = project.frame("from screening_hidden_values").groupby("share_hidden").auroc.mean()
    assert hidden.is_monotonic_decreasing


@pytest.mark.slow
def test_what_next_weighs_cost_and_does_not_count_a_copy_twice(project):
    def items(person_id):
        return project.frame(
            f"from screening_next_item where person_id = {person_id} order by rank"
        ).set_index("item")

    nothing_known, bmi_known = items(-1), items(-3)
    assert nothing_known.index[:2].tolist() == ["bmi", "body_mass_copy"]
    assert nothing_known["rank"].tolist() == list(range(1, 9))
    assert nothing_known.bits_per_cost.body_mass_copy == pytest.approx(
        nothing_known.expected_bits.bmi / 1.5, rel=0.01
    )
    assert bmi_known.index[0] == "hdl"
    assert bmi_known.expected_bits.body_mass_copy < bmi_known.expected_bits.hdl / 20
    assert (
        bmi_known.expected_bits.gestational_diabetes
        < nothing_known.expected_bits.gestational_diabetes / 10
    )  # A man.


def learned_in_evaluating(project):
    """The single factors' thresholds and the best fixed order, which no table keeps whole."""
    learned = {}

    def recorded(function):
        return lambda *arguments: learned.setdefault(function.__name__, function(*arguments))

    with pytest.MonkeyPatch.context() as patch, project.connect(read_only=False) as connection:
        for each in (screening.learn_factors, screening.best_fixed_order):
            patch.setattr(screening, each.__name__, recorded(each))
        mount(
            connection,
            [],
            Cache(project.folder),
            {"screening": FlatTable(project.settings["screening"])},
        )
        table = connection.table
        screening.evaluate_screening(
            connection,
            table("fits").filter("stage = 'train'"),
            Tables.of(*map(table, ("int_examples", "predictor_catalogue", "predictor_values"))),
            table("predictions"),
            table("screening_guideline_points"),
            table("screening_candidates"),
            settings=table("stg_settings"),
        )
    return learned["learn_factors"], learned["best_fixed_order"]


@pytest.mark.slow
def test_no_test_row_reaches_a_model_that_it_judges(project, tmp_path):
    frame = people()
    is_test = frame.person_id.isin(
        [each for (each,) in project.rows("select person_id from screening_labels where is_test")]
    )
    frame.loc[is_test, ["bmi", "age", "race", "hdl"]] = [99, 18, "other", None]
    changed = built(tmp_path, frame.sample(frac=1, random_state=0), ["int_screening_evaluations"])
    query = (
        "select design_id, state, threshold, path from fits where stage = '{}' order by design_id"
    )
    trained, refitted = (project.rows(query.format(stage)) for stage in ("train", "refit"))
    assert len(trained) == len(MODEL_IDS)
    assert changed.rows(query.format("train")) == trained
    assert learned_in_evaluating(changed) == learned_in_evaluating(project)
    for before, after in zip(refitted, changed.rows(query.format("refit")), strict=True):
        assert before != after


def test_label_columns_are_known_by_their_usual_names():
    patterns = pd.read_csv(ROOT / "seeds/screening/screening_label_columns.csv").pattern
    defining = [
        "hba1c",
        "glyhb",
        "hb_a1_c",
        "lab_fpg",
        "mean_fpg",
        "baseline_fbg",
        "fasting_bg",
        "fastingbs",
        "glucose_120min",
        "fasting_plasma_glucose",
        "mean_fasting_glucose",
        "glucose_fasting",
        "ogtt_2h",
        "glucose_tolerance",
    ]
    innocent = [
        "non_fasting_glucose",
        "nonfasting_glucose",
        "glucose_non_fasting",
        "lactose_intolerance",
        "random_glucose",
        "triglycerides",
        "fasting_triglycerides",
        "breakfast_sugar",
        "hemoglobin",
        "eagerness",
    ]
    assert [
        name for name in defining + innocent if any(re.search(each, name) for each in patterns)
    ] == defining
