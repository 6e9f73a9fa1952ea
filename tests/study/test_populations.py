"""Every entry, an index at discharge, study dates, risk from day 0 and a split by time."""

import json

import numpy as np
import pandas as pd
import pytest
from phenorisk.evaluation.figures import pooled, subgroups
from scipy.special import expit
from support.cdm import Cdm, day
from support.project import SHARED, Project, needs_shared

pytestmark = pytest.mark.slow

STAY, FRAILTY, ONE_PERSONS, SAME_DAY = 9201, 2_000_000_100, 2_000_000_101, 2_000_000_102
CHILD = pd.Timestamp(day(0)).year - 5


def write_tasks(project, **tasks):
    own = {"target_source": "database", "outcome_source": "database"}
    rows = [own | row | {"task_id": name} for name, row in tasks.items()]
    project.write_seed("study/tasks.csv", pd.DataFrame(rows, dtype=object).to_csv(index=False))
    project.set_vars(parts="[study]")


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    """The frail come back sooner. Four children always do, and have a code that no one else has."""
    random, cdm, stays = np.random.default_rng(0), Cdm(), []
    for person_id in range(2500):
        born = int(random.integers(1930, 1990))
        cdm.person(person_id, born=born if person_id > 3 else CHILD, periods=[(-400, 3000)])
        if is_frail := random.random() < 0.3:
            cdm.record("condition", person_id, FRAILTY, -100)
        start = int(random.integers(0, 700))
        for _ in range(40 if person_id < 4 else random.integers(1, 5)):
            end = start + int(random.integers(1, 9))
            is_soon = person_id < 4 or random.random() < expit(-1.5 + 2 * is_frail)
            cdm.own_cohort(900, person_id, start)
            cdm.rows["cohort"][-1]["cohort_end_date"] = day(end)
            cdm.record("condition", person_id, SAME_DAY, start)
            stays.append((person_id, start, end))
            start = end + int(random.integers(1, 31) if is_soon else random.integers(31, 300))
    for person_id in range(4):
        cdm.record("condition", person_id, ONE_PERSONS, -100)
    folder = tmp_path_factory.mktemp("hospital")
    project = Project(folder / "project", cdm=cdm.write(folder / "cdm"))
    again = {"target_id": 900, "outcome_id": 900, "risk_start_day": 1, "risk_end_day": 30}
    again |= {"index_at": "End", "entries": "all", "exclude_prior_outcome": "FALSE"}
    write_tasks(
        project,
        readmission=again,
        by_time=again | {"test_from_date": day(500)},
        sampled=again | {"sample_size": 300, "design_ids": "age_sex_lr"},
        too_early=again | {"test_from_date": day(-100)},
        same_day=again | {"index_at": "start", "entries": "first", "risk_start_day": 0},
    )
    project.build()
    project.stays = pd.DataFrame(stays, columns=["person_id", "start", "end"])
    return project


def test_every_discharge_is_an_example_and_every_readmission_counts(hospital):
    stays = hospital.stays
    gaps = stays.groupby("person_id").start.shift(-1) - stays.end
    expected = sorted(zip(stays.person_id, map(day, stays.end), gaps <= 30, strict=True))
    assert expected == hospital.rows(
        "select person_id, index_date, has_outcome from labels where task_id = 'readmission' order by all"
    )
    assert hospital.rows(
        "select distinct n_people, n_entries from attrition where task_id = 'readmission'"
    ) == [(2500, len(stays))]


def test_a_person_is_on_one_side_in_one_fold_and_in_or_out_of_a_sample(hospital):
    assert hospital.rows("""
        select max(n) from (select count(distinct (is_test, fold)) as n from labels group by task_id, person_id)
    """) == [(1,)]
    kept = hospital.frame("from labels where task_id = 'sampled'").person_id.value_counts()
    assert len(kept) == 300
    assert kept.equals(hospital.stays.person_id.value_counts()[kept.index])


def test_a_split_by_time_tests_on_later_entries_of_new_people(hospital):
    rows = hospital.frame("from labels where task_id = 'by_time'")
    assert rows.is_test.equals(rows.index_date >= pd.Timestamp(day(500)))
    assert (~rows.is_test).sum() == (hospital.stays.end < 500).sum()
    statuses = dict(hospital.rows("select task_id, status from task_summary"))
    assert statuses["by_time"] == "ok"
    assert statuses["too_early"] == "too few outcomes before test_from_date (under 20)"


def test_the_planted_code_is_found_and_that_of_a_few_people_is_not_named(hospital):
    found = dict(
        hospital.rows(
            "select predictor_id, coefficient from model_coefficients "
            "where task_id = 'readmission' and design_id = 'all_codes_lr'"
        )
    )
    assert found[f"code:{FRAILTY}"] > 1
    assert f"code:{ONE_PERSONS}" not in found


def test_the_many_entries_of_a_few_people_do_not_pass_for_a_group(hospital):
    own = "where task_id = 'readmission'"
    assert hospital.rows(
        f"select n_cases_with from baseline {own} and characteristic_id = 'age:under 18'"
    ) == [(4,)]
    persons = np.array([0] * 20 + [*range(1, 51)])
    groups = subgroups(np.repeat([5, 30, 50], [20, 20, 30]), np.full(70, "male"))
    sizes = {
        name: rows.sum() for name, rows in pooled(groups, persons, np.arange(70) % 2 > 0, 5).items()
    }
    assert sizes == {"age:other": 40, "age:45 to 64": 30, "sex:male": 70}


def test_with_risk_from_day_0_predictors_end_the_day_before(hospital):
    assert hospital.rows(f"""
        select task_id, count_if(concept_id = {SAME_DAY}) > 0, bool_and(has_outcome)
        from int_examples left join code_features using (snapshot_id)
        where task_id in ('same_day', 'readmission') group by all order by all
    """) == [("readmission", True, False), ("same_day", False, True)]


def test_a_saved_model_brings_its_population(hospital, tmp_path):
    models = hospital.output / "models/cdm/readmission/all_codes_lr.json"
    assert json.loads(models.read_text())["seeds"]["tasks"][0]["entries"] == "all"
    elsewhere = Project(tmp_path, cdm=hospital.settings["cdm"], models=models)
    elsewhere.build("external_validation")
    assert elsewhere.rows("select status, n_people from external_validation") == [
        ("ok", len(hospital.stays))
    ]


@needs_shared
def test_populations_equal_plps(tmp_path):
    folder = SHARED / "data/plp_reference"
    shared = {
        "entries": "all",
        "risk_end_day": 30,
        "risk_start_day": 0,
        "prior_observation_days": 0,
    }
    tasks = {
        "Death_Parsimonious_FullPop_20200101_to_20201231": shared
        | {"target_id": 31, "outcome_id": 11}
        | {"first_index_date": "2020-01-01", "last_index_date": "2020-12-31"},
        "dataDrivenH": shared | {"target_id": 12, "outcome_id": 14},
        "default_covariates": shared
        | {"target_id": 31, "outcome_id": 14, "risk_start_day": 1}
        | {"prior_observation_days": 365, "prior_outcome_days": 29},
    }
    project = Project(tmp_path, cdm=folder / "cdm")
    write_tasks(project, **tasks)
    project.build("labels")
    # PLP asks a whole window of non-cases alone, leaves its look-back's first day out, and ends
    # everyone's observation on the study's last date.
    alike = "(task_id not like 'Death%' or index_date <= '2020-12-01') order by all"
    ours = project.rows(f"""
        select task_id, person_id, index_date, has_outcome from labels
        where (task_id != 'default_covariates' or has_outcome or days_at_risk = 30) and {alike}
    """)
    assert len(ours) > 3400
    assert ours == project.rows(
        f"select model as task_id, person_id, index_date, has_outcome from '{folder}/risks.parquet' where {alike}"
    )
