"""A learner of the study's own, from one file and one seed row; and builds of one part alone."""

import json
import shutil

import pytest
from support.browser import needs_chromium, opened
from support.project import ROOT, Project

pytestmark = pytest.mark.slow

PEOPLE = 3000
DATABASES = ["demo_claims", "demo_ehr", "demo_medicare"]
NAME = "Ridge regression"
RIDGE = "design_id = 'ridge_lr'"


def add_learner(project):
    (project.folder / "learners").mkdir()
    shutil.copy(ROOT / "tests/support/ridge.py", project.folder / "learners")


def tables_and_files(project):
    tables = project.rows("select table_name from duckdb_tables() where schema_name = 'main'")
    files = (project.output / "results").iterdir()
    return {name for (name,) in tables}, {path.stem for path in files}


def sections(page):
    return {each.get_attribute("id") for each in page.locator("main > section").all()}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """One task takes every design, and the other names the one that it wants."""
    project = Project(tmp_path_factory.mktemp("study"), demo_people=PEOPLE)
    project.set_vars(parts="[study]")
    project.keep_tasks("outpatient_death")
    project.append_seed("study/tasks.csv", "narrow,1000003,25,1,300,,,,,,,,,age_sex_lr")

    add_learner(project)
    project.append_seed("study/designs.csv", f"ridge_lr,ridge,phenotypes,{NAME}")

    project.build()
    return project


@pytest.fixture
def elsewhere(study, tmp_path):
    saved = study.output / "models/demo_claims/outpatient_death/ridge_lr.json"
    project = Project(tmp_path, demo_people=PEOPLE, models=saved)
    project.set_vars(parts="[study]")
    return project


def test_it_is_tuned_on_the_folds_and_predicts(study):
    trace = study.frame(f"from tuning_trace where {RIDGE}").groupby("database_id")
    assert list(trace.groups) == DATABASES
    for _, rows in trace:
        assert sorted(rows.penalty) == [1, 10, 100, 1000]
        assert rows.held_out_log_loss.is_unique
        assert rows[rows.is_chosen].held_out_log_loss.tolist() == [rows.held_out_log_loss.min()]
    aurocs = study.frame("from model_performance where task_id = 'outpatient_death'").pivot(
        index="database_id", columns="design_id", values="auroc"
    )
    assert aurocs.ridge_lr.tolist() == pytest.approx(aurocs.constrained_lr.tolist(), abs=0.05)


def test_it_is_saved_with_its_published_coefficients(study):
    for database_id in DATABASES:
        path = study.output / "models" / database_id / "outpatient_death/ridge_lr.json"
        model = json.loads(path.read_text())["model"]
        assert model["algorithm"] == "ridge"
        saved = {each["predictor_id"]: each["coefficient"] for each in model["predictors"]}
        assert len(saved) > 20
        assert saved | {"intercept": model["intercept"]} == dict(
            study.rows(
                f"select predictor_id, coefficient from model_coefficients "
                f"where {RIDGE} and database_id = '{database_id}' "
                f"and (coefficient != 0 or predictor_id in {tuple(saved)})"
            )
        )


def test_it_is_validated_in_the_other_databases(study):
    assert study.rows(
        f"select development_database_id, database_id, status, auroc > 0.6 from external_validation "
        f"where {RIDGE} order by all"
    ) == [(one, other, "ok", True) for one in DATABASES for other in DATABASES if one != other]


@needs_chromium
def test_the_report_shows_it_and_no_part_that_is_off(study):
    with opened(study.output / "report.html") as page:
        assert NAME in page.locator("#answer table").first.inner_text()
        assert NAME in page.locator("#answer .legendtext").all_text_contents()
        assert "screening" not in sections(page)
        for menu in page.locator("#detail select, #external select").all():
            for index in range(menu.locator("option").count()):
                menu.select_option(index=index)


def test_only_what_is_asked_for_is_fitted(study):
    every = "age_sex_lr all_codes_lr charlson constrained_gbm constrained_lr ridge_lr"
    asked = [("narrow", "age_sex_lr"), *(("outpatient_death", each) for each in every.split())]
    expected = [(database_id, *each) for database_id in DATABASES for each in asked]
    assert study.rows("select database_id, task_id, design_id from fits order by all") == expected
    models = study.output / "models"
    files = [path.relative_to(models).with_suffix("").parts for path in models.rglob("*.json")]
    assert sorted(files) == expected


def test_the_study_alone_leaves_nothing_of_screening_or_discovery(study):
    for names in tables_and_files(study):
        assert "model_performance" in names
        assert [name for name in names if "screening" in name] == []
        assert not names & {"sweep_pairs", "code_ranking", "predictor_curve"}
    assert study.rows("select distinct task_id from labels order by all") == [
        ("narrow",),
        ("outpatient_death",),
    ]


def test_a_project_with_the_file_applies_the_saved_model(study, elsewhere):
    add_learner(elsewhere)
    elsewhere.build()

    assert elsewhere.table("fits") == []
    risks = (
        f"select person_id, risk from predictions where {RIDGE} "
        "and (database_id, sample) = ('demo_claims', 'test') order by all"
    )
    assert len(study.rows(risks)) > 100
    assert elsewhere.rows(risks) == study.rows(risks)
    figures = (
        f"select database_id, auroc, brier, mean_risk from external_validation where {RIDGE} "
        "and development_database_id = 'demo_claims' and database_id != 'demo_claims' order by all"
    )
    assert elsewhere.rows(figures) == study.rows(figures)


def test_a_project_without_the_file_stops_and_names_it(elsewhere):
    log = elsewhere.build(fails=True)
    assert "it needs the learner ridge; put that file in learners/" in log
    assert "Traceback" not in log


@pytest.fixture(scope="module")
def screening(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("screening"), demo_people=PEOPLE)
    project.set_vars(parts="[screening]")
    project.build()
    return project


def test_screening_alone_fits_and_shares_nothing_of_the_study(screening):
    for table in ("labels", "fits", "predictions"):
        assert screening.rows(f"select distinct task_id from {table}") == [("diabetes_screening",)]
    assert screening.rows("select count(distinct design_id) from fits where status = 'ok'") == [
        (6,)
    ]
    assert {path.parent.name for path in (screening.output / "models").rglob("*.json")} == {
        "diabetes_screening"
    }
    _, files = tables_and_files(screening)
    assert "screening_performance" in files
    assert not files & {"model_performance", "attrition", "code_ranking"}


@needs_chromium
def test_the_report_of_screening_alone_has_no_study(screening):
    with opened(screening.output / "report.html") as page:
        assert "screening" in sections(page)
        assert not sections(page) & {"answer", "predictors"}
        tasks = page.locator("#detail select").first.locator("option")
        assert tasks.all_text_contents() == ["Diabetes screening"]
