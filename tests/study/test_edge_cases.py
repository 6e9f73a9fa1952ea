"""Kinds of input that broke similar software. `docs/development.md` says where the others are tested."""

import numpy as np
import pandas as pd
import pytest
from phenorisk.learning.fitting import fit_design
from phenorisk.learning.learner import learner_named
from phenorisk.learning.predictors import Columns, Feature, Predictors, Training
from phenorisk.numerics import lasso
from scipy import sparse
from support.cdm import Cdm
from support.project import ROOT, SHARED, Project, needs_shared

FAR = 200 * 365  # De-identification can shift dates by centuries.
EVERYONE, GIVEAWAY, VACCINE = 317009, 2_000_000_070, 40213160


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Nothing tells the cases of `flat` apart; one code gives away those of `leaky`."""
    folder = tmp_path_factory.mktemp("edges")
    for name in ("site", "no_cases"):
        cdm = Cdm()
        for person in range(200):
            cdm.person(person, born=2170, periods=[(FAR - 900, FAR + 400), (FAR, FAR + 900)])
            cdm.own_cohort(9000, person, FAR)
            cdm.record("condition", person, EVERYONE, FAR - 9, condition_occurrence_id=1)
            cdm.record("condition", person, EVERYONE, FAR - 9, FAR - 10, condition_occurrence_id=1)
            cdm.record("drug", person, VACCINE, FAR - 9)
            if name == "site" and person < 40:
                cdm.own_cohort(9001, person, FAR + 9)
            if name == "site" and person % 5 == 0:
                cdm.own_cohort(9002, person, FAR + 9)
                cdm.record("condition", person, GIVEAWAY, FAR)
        cdm.person(200, born=0, periods=[(FAR, FAR + 900)])
        cdm.record("condition", 200, EVERYONE, 0)
        for cohort_id in (9001, 9002):
            cdm.own_cohort(cohort_id, 199, FAR - 5000)
        del cdm.concepts[VACCINE]
        cdm.write(folder / name)
    (folder / "both.yml").write_text("databases: {site: site, no_cases: no_cases}")
    project = Project(folder / "project", cdm=folder / "both.yml")
    project.write_seed(
        "study/tasks.csv",
        "task_id,target_id,outcome_id,risk_start_day,risk_end_day\nflat,9000,9001,1,30\nleaky,9000,9002,1,30\n",
    )
    project.build("external_validation", "data_checks", "design_comparison", "attrition")
    return project


@pytest.mark.slow
def test_a_validation_set_with_no_cases_keeps_its_counts_and_says_why(project):
    assert project.rows(
        "select distinct task_id, status, n_people, n_outcomes, auroc from external_validation "
        "where database_id = 'no_cases' order by all"
    ) == [
        ("diabetes_screening", "no model: no one has a label", None, None, None),
        ("flat", "no cases or no non-cases in this database", 199, 0, None),
        ("leaky", "no cases or no non-cases in this database", 199, 0, None),
    ]
    assert project.rows(
        "select missing_predictors from external_validation where (database_id, task_id, design_id) "
        "= ('no_cases', 'leaky', 'all_codes_lr')"
    ) == [(f"code:{GIVEAWAY}",)]


@pytest.mark.slow
def test_with_only_constant_predictors_a_model_is_its_intercept_and_is_flagged(project):
    assert project.rows(
        "select constrained_lr, constrained_gbm, empty_designs from design_comparison where "
        "(database_id, task_id) = ('site', 'flat')"
    ) == [(0.5, 0.5, "age_sex_lr; all_codes_lr; constrained_gbm; constrained_lr")]
    assert project.rows(
        "select distinct n_predictors from model_performance where (database_id, design_id) = "
        "('site', 'constrained_lr')"
    ) == [(0,)]


@pytest.mark.slow
def test_repeats_and_overlaps_multiply_nothing_and_unknown_codes_are_kept(project):
    assert project.rows(
        f"select concept_id, count(*) from code_features where concept_id != {GIVEAWAY} group by all order by all"
    ) == [(EVERYONE, 2 * 199), (VACCINE, 2 * 199)]


@pytest.mark.slow
def test_an_earlier_outcome_outside_observation_excludes_and_is_counted(project):
    assert project.rows(
        "select distinct n_people from attrition where step in (4, 5) order by all"
    ) == [(199,), (200,)]


@pytest.mark.slow
def test_the_data_checks_name_each_fault(project):
    found = dict(
        project.rows(
            "select check_id, max(n_rows) from data_checks where database_id = 'site' group by all"
        )
    )
    assert found.pop("concepts_not_in_vocabulary") > 100
    assert found == {
        "overlapping_observation_periods": 200,
        "records_outside_observation": 1,
        "records_ending_before_start": 200,
        "repeated_record_ids": 399,
        "codes_not_in_vocabulary": 200,
        "implausible_ages": 1,
        "empty_domain": 0,
        "no_deaths": 0,
        "empty_phenotypes": 0,
        "predictor_equals_outcome": None,
    }


def training_on(predictors, has_outcome):
    size = len(predictors)
    return Training(predictors, has_outcome, np.ones(size), np.arange(size) % 3)


def test_of_two_commonest_levels_the_lower_is_the_reference():
    ages = np.array([[70.0], [50], [60], [70], [60]])
    predictors = Predictors.of([Feature("age", "Age", "number", [], 1)], ages)
    learner = learner_named("lasso")({"min_predictor_people": 1})
    usable = learner.usable(training_on(predictors, np.arange(5) < 2))
    assert list(usable.names) == ["age:50", "age:70"]


def test_a_lasso_that_does_not_converge_has_a_status_and_no_model(monkeypatch):
    monkeypatch.setattr(lasso, "_MAX_STEPS", 1)
    matrix = sparse.csr_array((np.arange(600) < 250)[:, None].astype(np.int8))
    predictors = Predictors([], np.empty((600, 0)), Columns({"code:1": "A code"}, matrix))
    design = {"algorithm": "lasso", "min_predictor_people": 5, "min_cell_count": 5}
    found = fit_design(design, training_on(predictors, np.arange(600) < 200))
    assert found == {"status": "the LASSO did not converge", "left_out": []}


@needs_shared
@pytest.mark.parametrize(
    ("seed", "sets", "pattern"),
    [
        ("scores/score_concept_sets", "charlson_myocardial_infarction", "infarction"),
        ("scores/score_concept_sets", "vasc_diabetes|charlson.*diabetes", "diabet"),
        ("scores/score_concept_sets", ".*_stroke", "cerebr|subarachnoid"),
        ("screening/screening_concept_sets", "known_diabetes", "diabet"),
        ("screening/screening_concept_sets", "hba1c", "a1c"),
    ],
)
def test_seeded_ids_have_the_names_that_they_should(seed, sets, pattern):
    concepts = pd.read_csv(
        SHARED / "data/vocabulary/concept.csv.gz", usecols=["concept_id", "concept_name"]
    )
    members = (
        pd.read_csv(ROOT / f"seeds/{seed}.csv")
        .dropna(subset="concept_id")
        .astype({"concept_id": int})
    )
    names = members[members.concept_set_id.str.fullmatch(sets)].merge(concepts).concept_name
    assert len(names)
    assert names.str.contains(pattern, case=False).all()
