"""Outside the checkout: from a wheel, from a git URL, and as a dbt package."""

import re
import shutil
import subprocess
import sys

import pytest
from phenorisk import study_folder
from phenorisk.cli import main
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import SITES
from phenorisk.errors import InputError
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
    run("uv", "pip", "install", "--compile-bytecode", "--python", tmp_path / "venv", requirement)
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


@pytest.mark.install
def test_it_builds_as_a_package_over_the_hosts_own_models(tmp_path):
    host = at(tmp_path / "host")
    write_database(tmp_path / "raw", SITES[2], 1500)
    files = {
        name: text.replace("URL", ROOT.as_uri())
        for name, text in re.findall(
            r"```\w+\n(?:#|\{#) (\S+)(?: #\})?\n(.*?)```", GUIDE, re.DOTALL
        )
    }
    files["dbt_project.yml"] = (
        "name: host\nprofile: host\nflags: {send_anonymous_usage_stats: false}\n"
        "models: {host: {+schema: omop, +materialized: table}}\n"
    )
    files["seeds/wards.csv"] = "ward,beds\nA,12\n"
    files["phenorisk/seeds/study/tasks.csv"] = (
        "task_id;target_id;outcome_id;risk_start_day;risk_end_day\nours;1000003;25;1;365\n"
    )
    files |= {
        f"models/{path.stem}.sql": f"select * from '{path}'"
        for path in (tmp_path / "raw").iterdir()
    }
    for name, text in files.items():
        (host.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (host.folder / name).write_text(text)
    host.output.mkdir()
    host.dbt("deps")
    host.dbt("build", "--exclude", "package:phenorisk")
    host.settings["cdm"] = "cdm.yml"

    host.dbt("build", "--select", "package:phenorisk")

    assert host.rows(
        "select database_id, task_id, count(auroc) from model_performance group by all"
    ) == [("ours", "ours", 4)]
    assert host.rows("from wards") == [("A", 12)]
    assert (host.output / "results/model_performance.parquet").exists()


def test_an_upgrade_keeps_seeds_settings_and_edits(tmp_path, monkeypatch):
    old = study_folder.shipped_files() | {"models/gone.sql": b"select 1"}
    old |= {
        name: old[name] + b"\n"
        for name in ("dbt_project.yml", "models/results/attrition.sql", "seeds/study/tasks.csv")
    }
    with monkeypatch.context() as patch:
        patch.setattr(study_folder, "shipped_files", lambda: old)
        assert main(["init", str(tmp_path)]) == 0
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


def test_init_does_not_write_over_another_project(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("name: theirs")
    assert main(["init", str(tmp_path)]) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["dbt_project.yml"]
