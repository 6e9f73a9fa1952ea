"""Death, observation and sex as databases really keep them."""

import pytest
from support.follow_up import untidy_cdm
from support.project import SHARED, Project, needs_shared

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("untidy")
    untidy_cdm().write(folder / "own")
    cases = {path.name: str(path / "cdm") for path in (SHARED / "cases").glob("cdm_*")}
    (folder / "all.yml").write_text(f"databases: {cases | {'own': 'own'}}")
    project = Project(folder / "project", cdm=folder / "all.yml")
    project.keep_tasks("outpatient_death")
    project.append_seed(
        "study/tasks.csv",
        "own_death,1000003,902,1,365,seeds,database",
        "stroke,1000003,1155,1,365,seeds,seeds",
    )
    project.set_vars(parts="[study]", score_date="2018-07-01")
    project.build("labels", "int_person_checks", "int_examples")
    return project


def labels(built, task_id):
    return built.rows(f"""
        select person_id, days_at_risk, has_outcome, has_competing_event, is_censored from labels
        where database_id = 'own' and task_id = '{task_id}' order by all
    """)


@pytest.mark.parametrize("task_id", ["outpatient_death", "own_death"])
def test_a_death_shortly_after_observation_is_the_outcome(built, task_id):
    assert labels(built, task_id) == [
        (2, 10, True, False, False),
        (3, 160, True, False, False),
        (4, 100, False, False, True),
        (5, 300, False, False, True),
        (6, 365, False, False, False),
    ]


def test_for_another_outcome_it_is_a_competing_event(built):
    assert labels(built, "stroke")[:2] == [
        (2, 10, False, True, False),
        (3, 160, False, True, False),
    ]


def test_the_dead_are_not_scored(built):
    scored = "select distinct person_id from int_scoring_dates where database_id = 'own' order by 1"
    assert built.rows(scored) == [(3,), (4,), (5,), (6,)]


def test_other_concepts_for_sex_are_read_and_each_repair_is_a_data_check(built):
    sexes = "select distinct person_id, sex from snapshots where database_id = 'own' order by 1"
    assert [sex for _, sex in built.rows(sexes)] == ["female", "male", "unknown", "male", "male"]
    assert dict(
        built.rows("select check_id, n_rows from int_person_checks where database_id = 'own'")
    ) == {
        "observed_after_death": 2,
        "deaths_after_observation": 1,
        "deaths_long_after_observation": 1,
        "open_ended_periods": 1,
        "unknown_sex": 1,
    }


@needs_shared
def test_the_reported_cases_give_their_right_results(built):
    here = "task_id = 'stroke' and database_id = 'cdm_{}'"
    assert built.rows(f"""
        select count(*), count_if(has_competing_event and days_at_risk = 10) from labels
        where {here.format("observed_after_death")}
    """) == [(350, 50)]
    assert built.rows(
        "select max(end_date)::text from int_followed_periods where database_id = 'cdm_open_ended_periods'"
    ) == [("2020-05-01",)]
    assert built.rows(
        f"select distinct sex from int_examples where {here.format('other_sex_concepts')} order by 1"
    ) == [("female",), ("male",)]
