"""Slips that could lose a study's results or publish stale ones, each as a user would make it."""

import json
import re
import shutil

import pyarrow.parquet as pq
import pytest
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import SITES
from phenorisk.model_files.reading import SavedModels
from support.project import Project

pytestmark = pytest.mark.slow

PUBLISHED = ("results", "models", "report.html", "site_report.html")


def contents(folder, names=PUBLISHED):
    paths = [each for name in names for each in (folder / name, *folder.glob(f"{name}/**/*"))]
    return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}


def column(project, table, name):
    return set(pq.read_table(project.output / f"results/{table}.parquet")[name].to_pylist())


def refusal(project, *arguments):
    """A few lines, with the outputs left as they were."""
    before = contents(project.output)
    log = project.dbt(*arguments, fails=True)
    assert len(log.splitlines()) < 20, log
    assert "Traceback" not in log
    assert contents(project.output) == before
    return log


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """Built by `dbt seed` and `dbt run`, while a second command tries to start."""
    folder = tmp_path_factory.mktemp("lost")
    write_database(folder / "site", SITES[2], 1000)
    project = Project(folder / "project", cdm=folder / "site")
    project.keep_tasks("outpatient_death")
    project.dbt("seed")
    with project.start("dbt", "run") as run:
        assert any("START" in line for line in run.stdout)
        project.second_log = project.dbt("build", fails=True)
        log = run.stdout.read()
    assert run.returncode == 0, log[-6000:]
    return project


@pytest.fixture
def again(first, tmp_path):
    """The same study folder in a new shell, with no variable set."""
    project = Project(tmp_path / "project")
    for name in ("output", "seeds"):
        shutil.copytree(first.folder / name, project.folder / name, dirs_exist_ok=True)
    shutil.copy(first.folder / "databases.yml", project.folder)
    return project


def test_a_second_command_is_refused_briefly_and_the_first_publishes(first):
    assert "another dbt command is using it" in first.second_log
    assert len(first.second_log.splitlines()) < 20
    assert column(first, "model_performance", "task_id") == {"outpatient_death"}
    files = list((first.output / "models").rglob("*.json"))
    assert {json.loads(path.read_text())["format_version"] for path in files} == {2}
    saved = [
        (row["task_id"], row["design_id"]) for row in SavedModels(first.output / "models").rows
    ]
    assert sorted(saved) == first.rows("select task_id, design_id from fits order by all")
    # The six screening models share one file.
    assert len(saved) - 5 == len(files) > 3


def test_a_program_that_holds_the_database_is_reported_briefly(again):
    with again.connect():
        assert "Close any program that has it open" in refusal(again, "build")


def test_a_later_screening_build_keeps_the_study_and_what_it_replaces(first, again):
    rows = [f"{n},{n % 4 == 0:d},{30 + n % 40}" for n in range(200)]
    (again.folder / "table.csv").write_text("\n".join(["person_id,diabetes,age", *rows]))
    again.settings["screening"] = "table.csv"
    [first_run] = column(first, "build_inputs", "run_id")
    with again.start("dbt", "run") as run:
        assert any(re.search(r"OK created .* main.labels ", line) for line in run.stdout)
        run.kill()
    assert contents(again.output) == contents(first.output)
    again.settings.clear()

    log = again.dbt("run")

    assert re.search(r"databases.yml: site, the screening table .*table.csv", log)
    assert column(again, "build_inputs", "database_id") == {"site", "screening"}
    assert again.table("model_performance") == first.table("model_performance")
    assert contents(again.output, ["models"]).keys() >= contents(first.output, ["models"]).keys()
    assert contents(again.output / "earlier" / first_run) == contents(first.output)
    assert f"earlier/{first_run}" in log


def test_a_part_that_is_turned_off_leaves_no_table(again):
    def tables():
        return {name for (name,) in again.rows("select table_name from information_schema.tables")}

    before = tables()
    again.set_vars(parts="[study]")

    again.dbt("run", "--select", "int_run")

    gone = before - tables()
    assert {"int_sweep_entries", "int_features", "code_smds", "screening_candidates"} <= gone
    assert not gone & {"labels", "int_people", "model_performance", "sweep_drugs"}


def test_the_demo_does_not_replace_a_study_that_no_file_remembers(again):
    (again.folder / "databases.yml").unlink()
    cache = contents(again.output, ["phenorisk.cache"])
    assert "The demo would replace the results" in refusal(again, "build")
    assert contents(again.output, ["phenorisk.cache"]) == cache
    assert again.rows("select database_id from build_inputs") == [("site",)]


def test_run_is_refused_after_editing_a_seed_that_it_needs(again):
    again.append_seed("study/tasks.csv", "added,1000003,25,1,200")
    assert re.search(r"tasks.csv.*Run `dbt build`", refusal(again, "run"))
    assert "ERROR=0" in again.dbt("run", "--select", "stg_cohort_rules")


def test_run_applies_saved_models_and_a_partial_run_does_not_mix_them_in(first, again):
    mixing = "built from other databases or saved models"
    again.settings["models"] = first.output / "models"
    assert mixing in refusal(again, "run", "--select", "build_inputs+")

    again.dbt("run")

    assert again.rows("select count(*) from fits") == [(0,)]
    assert again.table("main_seeds.designs") == first.table("main_seeds.designs")
    assert again.rows("from labels order by all") == first.rows("from labels order by all")
    assert again.rows("select count(auroc) from external_validation")[0][0] > 3
    again.settings.clear()
    assert mixing in refusal(again, "run", "--select", "labels")

    again.dbt("run")

    assert again.table("model_performance") == first.table("model_performance")


def test_hooks_and_contracts_are_honoured(again):
    hooks = "pre_hook='create table before as select 7 as n', post_hook=after_commit('drop table before')"
    files = {
        "hooked.sql": f"{{{{ config({hooks}) }}}} from before",
        "kept.sql": "select 1 as n",
        "broken.sql": "select 'one' as n",
        "own.yml": json.dumps(
            {
                "models": [
                    {
                        "name": name,
                        "config": {"contract": {"enforced": True}, "materialized": kind},
                        "columns": [{"name": "n", "data_type": "integer"}],
                    }
                    for name, kind in (("kept", "one_step_table"), ("broken", "one_step_view"))
                ]
            }
        ),
    }
    for name, text in files.items():
        (again.folder / "models" / name).write_text(text)

    log = again.dbt("run", "--select", "hooked", "kept", "broken", fails=True)

    assert re.search(r"model broken .*\n.*enforced contract that failed", log)
    assert again.rows("from hooked, kept") == [(7, 1)]
    assert ("before",) not in again.rows("show tables")


def test_the_next_command_finishes_an_interrupted_publication(first, again):
    draft = again.output / ".publishing-complete"
    draft.mkdir()
    (again.output / "report.html").rename(draft / "report.html")
    again.set_vars(random_seed="1\n  phenorisk: {min_cell_count: eleven}")
    log = again.dbt("run", "--select", "stg_settings", fails=True)
    assert "Setting min_cell_count must be a whole number" in log
    assert contents(again.output) == contents(first.output)
