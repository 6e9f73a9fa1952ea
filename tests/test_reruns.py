"""What must not change a result: row order, threads, test labels, and a failed build."""

import shutil

import pytest
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import SITES
from support.cdm import rewrite
from support.project import Project

RESULTS = (
    "cohorts", "labels", "existing_scores", "predictions", "attrition", "model_performance",
    "model_coefficients", "predictor_importance", "gbm_importance", "tuning_trace", "task_summary",
)  # fmt: skip


def built(folder, cdm, threads):
    project = Project(folder, cdm=cdm, threads=threads)
    project.keep_tasks("outpatient_death", "af_stroke")
    project.build(*RESULTS, options=["--threads", threads])
    return project


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    write_database(folder / "site", SITES[2], 4000)
    return built(folder / "project", folder / "site", threads=1)


@pytest.fixture
def again(first, tmp_path):
    project = Project(tmp_path / "project", **first.settings)
    shutil.copytree(first.output, project.output)
    return project


def test_shuffled_csv_rows_and_more_threads_give_the_same_results(first, tmp_path):
    shuffled = rewrite(
        first.settings["cdm"],
        tmp_path / "site",
        lambda _: "from original order by hash(original)",
        "csv",
    )
    second = built(tmp_path / "project", shuffled, threads=4)
    for table in RESULTS:
        assert first.table(table), table
        assert second.table(table) == first.table(table), table


def test_with_the_split_frozen_test_labels_change_no_model(first, again):
    with again.connect(read_only=False) as connection:
        connection.execute("update labels set has_outcome = not has_outcome where is_test")
    again.dbt("run", "--select", "labels+,+model_performance", "predictions", "--exclude", "labels")

    assert again.table("fits") == first.table("fits")
    assert again.table("predictions") == first.table("predictions")
    query = "select auroc from model_performance order by task_id, design_id"
    assert (1 - again.frame(query).auroc).tolist() == pytest.approx(
        first.frame(query).auroc.tolist()
    )


def test_bad_input_stops_the_build_briefly_and_leaves_the_results_whole(first, again, tmp_path):
    broken = shutil.copytree(first.settings["cdm"], tmp_path / "broken")
    (broken / "observation.csv").write_text(
        "person_id,observation_concept_id,observation_date\n7654321,1,soon\n"
    )
    again.settings["cdm"] = broken

    log = again.build(fails=True)

    assert f"Database broken: {broken}: observation.csv: column observation_date, data row 1" in log
    assert len(log.splitlines()) < 20
    assert "7654321" not in (again.folder / "logs/dbt.log").read_text()
    for table in RESULTS:
        assert again.table(table) == first.table(table)


def test_a_mistake_in_a_late_seed_changes_no_result(first, again):
    again.append_seed("study/designs.csv", "typo,lassso,none")
    again.build(options=["--vars", "{random_seed: 2}"], fails=True)
    for table in RESULTS:
        assert again.table(table) == first.table(table)


def test_a_forgotten_database_or_mistyped_setting_is_refused(first, again):
    assert "Unknown setting seed" in again.build(options=["--vars", "{seed: 2}"], fails=True)
    again.settings = {"demo_people": 100}
    assert "built from other databases" in again.dbt(
        "run", "--select", "model_performance", fails=True
    )
    assert again.table("model_performance") == first.table("model_performance")
