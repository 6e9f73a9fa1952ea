"""Outside the checkout: from a wheel, from a git URL, and as a dbt package."""

import json
import re
import shutil
import subprocess
import sys
from functools import cache

import pytest
import yaml
from phenorisk import study_folder
from phenorisk.cli import main
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import SITES
from phenorisk.errors import InputError
from phenorisk.sources.contract import TABLES
from support.project import ROOT, Project

GUIDE = (ROOT / "docs/installing.md").read_text()


def run(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def at(folder, **settings):
    """Drives a folder that is not a copy of the checkout."""
    project = Project.__new__(Project)
    project.folder, project.settings = folder, settings
    return project


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_new_user_goes_from_installing_to_a_report_on_their_own_task(source, tmp_path):
    if source == "wheel":
        run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    requirement = next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}")
    run("uv", "venv", "--python", sys.executable, tmp_path / "venv")
    # With no uv settings, so that it takes the versions that pip would.
    install = ("uv", "--no-config", "pip", "install", "--compile-bytecode")
    run(*install, "--python", tmp_path / "venv", requirement)
    write_database(tmp_path / "Zoë's cdm", SITES[2], 1500)
    study = at(tmp_path / "Zoë's study", cdm=tmp_path / "Zoë's cdm")
    study.programs = tmp_path / "venv/bin"
    run(study.programs / "phenorisk", "init", study.folder)
    for own, ours in ((2000001, 1000005), (2000002, 1000006)):
        shutil.copy(ROOT / f"definitions/{ours}.json", study.folder / f"{own}.json")
    study.command("phenorisk", "import-atlas", "2000001.json", "2000002.json")
    study.keep_tasks("outpatient_death")
    study.append_seed("study/tasks.csv", "mine,2000001,2000002,1,1000,,,0")

    study.dbt("build")

    assert study.rows(
        "select task_id, count(auroc) from model_performance group by all order by all"
    ) == [("mine", 4), ("outpatient_death", 5)]
    assert '"mine"' in (study.output / "report.html").read_text()
    assert "needs the spark extra" in study.dbt("build", "--target", "spark", fails=True)
    # What `dbt --version` lists, without its look-up of newer releases.
    adapters = "import dbt.version as v; assert [*dict(v._get_dbt_plugins_info())] == ['duckdb']"
    run(study.programs / "python", "-c", adapters)


def make_host(folder, package, n_people):
    """The guide's files, with a model for each table of a generated CDM."""
    host = at(folder / "host")
    write_database(folder / "raw", SITES[2], n_people)
    files = dict(re.findall(r"```\w+\n(?:#|\{#) (\S+)(?: #\})?\n(.*?)```", GUIDE, re.DOTALL))
    assert yaml.safe_load(files["dbt_project.yml"])["flags"]["send_anonymous_usage_stats"] is False
    files["packages.yml"] = package(files["packages.yml"])
    files["dbt_project.yml"] += (
        "name: host\nprofile: host\nmodels: {host: {+schema: omop, +materialized: table}}\n"
    )
    files["seeds/wards.csv"] = "ward,beds\nA,12\n"
    files["phenorisk/seeds/study/tasks.csv"] = (
        "task_id;target_id;outcome_id;risk_start_day;risk_end_day\nours;1000003;25;1;365\n"
    )
    files |= {
        f"models/{path.stem}.sql": f"select * from '{path}'" for path in (folder / "raw").iterdir()
    }
    for name, text in files.items():
        (host.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (host.folder / name).write_text(text)
    host.output.mkdir()
    host.dbt("deps")
    return host


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Its own models are the CDM, and it has run one `dbt build`."""
    folder = tmp_path_factory.mktemp("package")
    package = Project(folder / "phenorisk", is_parsed=False).folder
    host = make_host(folder, lambda _: f"packages: [{{local: {package}}}]", 1000)
    [listed] = re.findall(r"# dbt_project.yml, continued\n(.*?)```", GUIDE, re.DOTALL)
    with (host.folder / "dbt_project.yml").open("a") as file:
        file.write(listed)
    person = host.folder / "models/person.sql"
    columns = "person_id::varchar as person_id, gender_concept_id, year_of_birth"
    person.write_text(person.read_text().replace("*", columns))
    host.dbt("build", "--exclude-resource-type", "unit_test")
    return host


@pytest.mark.install
def test_a_hosts_models_are_the_cdm_in_one_build(host):
    assert host.rows(
        "select database_id, task_id, count(auroc) from model_performance group by all"
    ) == [("host", "ours", 4)]
    assert host.rows("select count(*) from int_people") == [(1000,)]
    assert (host.output / "results/model_performance.parquet").exists()
    assert not list(host.output.glob("phenorisk.cache/*/person.parquet"))  # As the demo leaves.


@pytest.mark.install
def test_every_model_that_reads_the_cdm_comes_after_the_hosts(host):
    parents = json.loads((host.folder / "target/manifest.json").read_text())["parent_map"]

    @cache
    def follows_host(node):
        return node == "model.host.person" or any(map(follows_host, parents[node]))

    cdm = {f"source.phenorisk.omop.{table.name}" for table in TABLES}
    readers = [node for node in parents if node.startswith("model.") and cdm & set(parents[node])]
    assert len(readers) > 5
    assert [node for node in readers if not follows_host(node)] == []


@pytest.mark.install
def test_a_partial_run_reads_and_checks_the_hosts_models(host):
    host.dbt("run", "--select", "int_people")
    assert host.rows("select count(*) from int_people") == [(1000,)]
    log = host.dbt(
        "run", "--select", "stg_host_models", "--vars", "cdm_models: [person]", fails=True
    )
    assert "cdm_models: required table observation_period is missing" in log


@pytest.mark.install
def test_it_builds_as_a_package_in_two_commands(tmp_path):
    host = make_host(tmp_path, lambda text: text.replace("URL", ROOT.as_uri()), 1500)
    host.dbt("build", "--exclude", "package:phenorisk")
    host.settings["cdm"] = "cdm.yml"

    host.dbt("build", "--select", "package:phenorisk")

    assert host.rows(
        "select database_id, task_id, count(auroc) from model_performance group by all"
    ) == [("ours", "ours", 4)]
    assert host.rows("from wards") == [("A", 12)]
    assert (host.output / "results/model_performance.parquet").exists()

    (host.folder / "phenorisk/seeds/study/tasks.csv").write_text("task_id,target_id\n")
    assert "(tasks.csv)" in host.dbt("run", "--select", "package:phenorisk", fails=True)
    host.settings.clear()
    assert "The demo would replace" in host.dbt("build", fails=True)
    host.dbt("build", "--exclude", "package:phenorisk")
    with (host.folder / "dbt_project.yml").open("a") as file:
        file.write("vars: {phenorisk: {min_cell_cuont: 11}}")
    assert "did you mean min_cell_count" in host.dbt("build", fails=True)


@pytest.fixture
def older(tmp_path, monkeypatch):
    """A study folder of a release in which every file was a little different."""
    old = {name: content + b"\n" for name, content in study_folder.shipped_files().items()}
    old |= {"models/gone.sql": b"select 1", ".gitignore": b"output/\n"}
    for name in (
        "seeds/study/sweep_drugs.csv",
        "models/cohorts/cohorts.sql",
        "macros/engine/once.sql",
    ):
        top, _, file = name.split("/")
        old[f"{top}/former/{file}"] = old.pop(name)
    old["dbt_project.yml"] = old["dbt_project.yml"].replace(b"  auroc_margin: 0.01\n", b"")
    with monkeypatch.context() as patch:
        patch.setattr(study_folder, "shipped_files", lambda: old)
        assert main(["init", str(tmp_path)]) == 0


@pytest.mark.usefixtures("older")
def test_an_upgrade_keeps_seeds_settings_and_edits(tmp_path):
    at(tmp_path).set_vars(random_seed=7)
    at(tmp_path).append_seed("study/tasks.csv", "mine,1160,25,1,30")
    (tmp_path / "models/results/attrition.sql").write_text("mine")
    with pytest.raises(InputError, match="phenorisk init"):
        study_folder.check_up_to_date(tmp_path)

    assert main(["init", str(tmp_path)]) == 0

    study_folder.check_up_to_date(tmp_path)
    assert "mine,1160" in (tmp_path / "seeds/study/tasks.csv").read_text()
    assert "  random_seed: 7\n" in (tmp_path / "dbt_project.yml").read_text()
    assert [path.read_text() for path in tmp_path.glob("models/results/*.yours")] == ["mine"]
    assert (tmp_path / "models/results/attrition.sql").read_bytes() == (
        ROOT / "models/results/attrition.sql"
    ).read_bytes()
    assert not (tmp_path / "models/gone.sql").exists()


@pytest.mark.usefixtures("older")
def test_an_upgrade_brings_new_seeds_and_says_where_it_could_not(tmp_path, capsys):
    at(tmp_path).append_seed("study/tasks.csv", "mine,1160,25,1,30")
    resaved = tmp_path / "seeds/study/designs.csv"
    resaved.write_bytes(resaved.read_bytes().replace(b"\n", b"\r\n"))
    (tmp_path / ".gitignore").write_text("output/\npatients/")

    assert main(["init", str(tmp_path)]) == 0

    for name in ("study/designs.csv", "cohorts/cohort_rules.csv", "study/tasks.csv.new"):
        shipped = ROOT / "seeds" / name.removesuffix(".new")
        assert (tmp_path / "seeds" / name).read_bytes() == shipped.read_bytes()
    assert re.findall(r"\w+\.csv\.new", capsys.readouterr().out) == ["tasks.csv.new"]
    assert {"patients/", "databases.yml"} <= set((tmp_path / ".gitignore").read_text().split())


@pytest.mark.usefixtures("older")
def test_an_upgrade_keeps_all_that_is_the_studys_own_in_the_project_file(tmp_path):
    path = tmp_path / "dbt_project.yml"
    own = yaml.safe_load(path.read_text()) | {"quoting": {"schema": False}, "profile": "ours"}
    own["vars"] |= {
        "curve_tolerance": 0.00005,
        "curve_sizes": [3, 6],
        "predictor_set": "no",
        "site_name": "Zoë's: \\1 #2\nward",
        "phenorisk": {"min_cell_count": 11},
    }
    own["models"]["phenorisk"]["mine"] = {"+materialized": "view"}
    own["on-run-start"] = [own["on-run-start"], "select 1"]
    path.write_text(yaml.safe_dump(own | {"version": "0.0.1"}))

    assert main(["init", str(tmp_path)]) == 0

    own["vars"]["auroc_margin"] = 0.01
    assert yaml.safe_load(path.read_bytes()) == own
    assert "# Study settings" in path.read_text(encoding="utf-8")


@pytest.mark.usefixtures("older")
def test_an_upgrade_changes_nothing_while_the_project_file_is_broken(tmp_path, capsys):
    (tmp_path / "dbt_project.yml").write_text("vars: [")
    assert main(["init", str(tmp_path)]) == 1
    assert "dbt_project.yml: not valid YAML" in capsys.readouterr().err
    assert (tmp_path / ".gitignore").read_text() == "output/\n"


@pytest.mark.usefixtures("older")
def test_an_upgrade_moves_files_with_their_edits_and_leaves_no_old_folder(tmp_path):
    for name in ("seeds/former/sweep_drugs.csv", "models/former/cohorts.sql", "models/gone.sql"):
        (tmp_path / name).write_text("mine")

    assert main(["init", str(tmp_path)]) == 0

    assert not list(tmp_path.rglob("former"))
    assert (tmp_path / "seeds/study/sweep_drugs.csv").read_text() == "mine"
    assert [path.read_text() for path in tmp_path.glob("models/**/*.yours")] == ["mine"] * 2
    code = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.sql")}
    assert code == {name for name in study_folder.shipped_files() if name.endswith(".sql")}


def test_a_blank_folder_stays_blank_through_an_upgrade(tmp_path, monkeypatch):
    assert main(["init", str(tmp_path), "--blank"]) == 0
    study_folder.check_up_to_date(tmp_path)
    newer = {name: content + b"\n" for name, content in study_folder.shipped_files().items()}
    assert main(["init", str(tmp_path)]) == 0
    monkeypatch.setattr(study_folder, "shipped_files", lambda: newer)

    assert main(["init", str(tmp_path)]) == 0

    [header] = (tmp_path / "seeds/study/tasks.csv").read_text().splitlines()
    assert header.startswith("task_id,")
    assert yaml.safe_load((tmp_path / "dbt_project.yml").read_text())["vars"]["parts"] == ["study"]
    assert main(["init", str(tmp_path), "--blank"]) == 1


def test_init_does_not_write_over_another_project(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: theirs")
    assert main(["init", str(tmp_path)]) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["dbt_project.yml"]
