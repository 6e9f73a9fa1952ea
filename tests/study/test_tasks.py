"""Adding a task with one seed row, and the mistakes that can be made in seeds."""

import pytest
from phenorisk.errors import InputError
from phenorisk.sources.files.seeds import read_seed
from support.cdm import Cdm
from support.project import Project

HEADER = "task_id,target_id,outcome_id,risk_start_day,risk_end_day"


@pytest.fixture(scope="module")
def databases(tmp_path_factory):
    """In `own`, cohort 900 has 200 people and cohort 9001 every fourth of them. `bare` has neither."""
    folder = tmp_path_factory.mktemp("databases")
    own, bare = Cdm(), Cdm()
    for number in range(200):
        person_id = 2**63 - 1 - number
        own.person(person_id, born=1918 if number % 4 == 0 else 1980)
        own.own_cohort(900, person_id, 0)
        own.own_cohort(900, person_id, 50)
        if number % 4 == 0:
            own.own_cohort(9001, person_id, 30)
    own.own_cohort(25, 1, 0)
    bare.person(1)
    own.write(folder / "own")
    bare.write(folder / "bare")
    (folder / "both.yml").write_text("databases: {own: {path: own}, bare: {path: bare}}")
    return folder / "both.yml"


@pytest.fixture
def project(databases, tmp_path):
    return Project(tmp_path, cdm=databases)


@pytest.mark.slow
def test_tasks_over_a_databases_own_cohorts_as_a_spreadsheet_saves_them(project):
    project.write_seed(
        "study/tasks.csv",
        "\ufeffOur tasks;;;;;\r\nTask ID;Target_ID;outcome_id;risk_start_day;risk_end_day;sample_size\r\n"
        "it's {{ ours }};900;9001;1;30\r\n;;;;;\r\nlate;900;9001;31;60;\r\nsampled;900;9001;1;30;120\r\n",
    )
    project.build("model_performance", "model_coefficients", "attrition")

    assert project.rows(
        "select distinct database_id, task_id, status, n_people + n_people_train from model_performance order by all"
    ) == [
        ("bare", "it's {{ ours }}", "cohort 900 is not in this database", 0),
        ("bare", "late", "cohort 900 is not in this database", 0),
        ("bare", "sampled", "cohort 900 is not in this database", 0),
        ("own", "it's {{ ours }}", "ok", 200),
        ("own", "late", "too few outcomes (under 20)", 150),
        ("own", "sampled", "ok", 120),
    ]
    assert project.rows("select distinct auroc from model_performance where status = 'ok'") == [
        (1,)
    ]
    raised = project.frame("from model_coefficients where coefficient > 0").predictor_name
    assert "Age 100 to 104" in set(raised) <= {f"Age {at} to {at + 4}" for at in range(70, 121, 5)}
    assert project.rows("select max(person_id) from labels") == [(2**63 - 1,)]

    project.write_seed("study/tasks.csv", f"{HEADER}\n")
    project.build("model_performance")
    assert project.table("model_performance") == []


@pytest.mark.slow
def test_each_mistake_in_the_tasks_is_named(project):
    project.write_seed(
        "study/tasks.csv",
        f"{HEADER},outcome_source,index_at\n"
        "both,900,25,1,30\nnowhere,900,9999,1,30\nbackwards,900,9001,30,1\n"
        "day_0,900,9001,0,30,,end\nearly,900,9001,-1,30\n"
        "twice,900,9001,1,30\ntwice,900,9001,1,60\nsource,900,9001,1,30,atlas\n",
    )
    log = project.build("labels", fails=True)
    for problem in (
        "task both: outcome cohort 25 is both in the seeds and in database own; set outcome_source",
        "task nowhere: outcome cohort 9999 is neither",
        "task backwards: the risk window ends before it starts",
        "task day_0: with index_at end, risk_start_day must be 1 or more",
        "task early: risk_start_day must be 0 or more",
        "task twice: the id is repeated",
        "task source: outcome_source must be",
    ):
        assert problem in log


@pytest.mark.slow
def test_mistakes_in_other_seeds_are_named(project):
    project.append_seed(
        "cohorts/cohort_rules.csv", "1164,2,,include,condition,77", "1164,3,3,,visit"
    )
    project.append_seed("scores/score_components.csv", "charlson,gout,1")
    project.append_seed("study/designs.csv", "forest,random_forest,codes")
    project.append_seed("study/predictor_sets.csv", "published,asthma")
    project.append_seed("study/tasks.csv", "score,900,9001,1,30,,,,,,,chads")
    project.append_seed("study/tasks.csv", "design,900,9001,1,30,,,,,,,,,ridge")
    log = project.build(fails=True)
    for problem in (
        "predictor_sets.csv: column cohort_id, data row 65: 'asthma' is not a whole number",
        "cohort 1164 rule 2: cohort_concept_sets.csv lacks its concept set",
        "cohort 1164 rule 3: parent_id must be a lower rule_id",
        "charlson gout: score_criteria.csv has no row for it",
        "design forest: algorithm must be one of",
        "task score: score_ids must be",
        "task design: design_ids must be",
    ):
        assert problem in log


@pytest.mark.slow
def test_a_bad_setting_is_named(project):
    log = project.build("stg_settings", options=["--vars", "{n_folds: three}"], fails=True)
    assert "Setting n_folds must be a whole number from 2 to 20, not three" in log


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("task_id,risk_end_dy\na,1\n", "unknown column risk_end_dy"),
        ('task_id,risk_end_day\n"a,1\nb,2\n', "data row 1 has a quote that is not closed"),
        ("task_id,risk_end_day\na,1\nb,1,000\n", "data row 2 has more fields"),
        ("", "the file is empty"),
    ],
)
def test_a_seed_that_would_be_misread_is_refused(text, cause, tmp_path):
    (tmp_path / "tasks.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_seed(tmp_path / "tasks.csv", {"task_id": "varchar", "risk_end_day": "integer"})


def test_a_row_typed_under_a_spreadsheets_rows_is_read(tmp_path):
    (tmp_path / "tasks.csv").write_bytes(b"task_id,risk_end_day\r\na,1\r\n  \nb\n")
    rows = read_seed(tmp_path / "tasks.csv", {"task_id": "varchar", "risk_end_day": "integer"})
    assert rows.to_pydict() == {"task_id": ["a", "b"], "risk_end_day": [1, None]}


@pytest.mark.slow
def test_a_unit_of_no_known_quantity_is_named(project):
    project.append_seed("screening/screening_units.csv", "wieght,9529,1")
    log = project.build("int_screening_problems", fails=True)
    assert "wieght unit 9529: screening_quantities.csv lacks the quantity" in log


def test_names_that_look_alike_are_read_alike(tmp_path):
    (tmp_path / "a.csv").write_text("id,name\n1,Zo\u00eb B\n2,Zoe\u0308\u00a0B\n", encoding="utf-8")
    names = read_seed(tmp_path / "a.csv", {"id": "integer", "name": "varchar"})["name"]
    assert names.to_pylist() == ["Zo\u00eb B"] * 2
