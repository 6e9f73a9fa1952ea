"""What must not change a result: row order, threads, test labels, and a failed build."""

import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import SITES
from phenorisk.learning import reuse
from phenorisk.learning.predictors import Columns, Feature, Predictors, Training
from phenorisk.learning.reuse import fit_key
from scipy import sparse
from support.cdm import rewrite
from support.project import Project

TASKS = ("outpatient_death", "af_stroke")
SCREENING_DESIGNS = (
    "gbm", "joint_bayes", "lasso_best", "lasso_sparse", "naive_bayes_all", "naive_bayes_selected",
)  # fmt: skip
RESULTS = (
    "cohorts", "labels", "existing_scores", "predictions", "attrition", "model_performance",
    "model_coefficients", "predictor_importance", "gbm_importance", "tuning_trace", "task_summary",
)  # fmt: skip


def built(folder, cdm, threads):
    project = Project(folder, cdm=cdm, threads=threads)
    project.keep_tasks(*TASKS)
    project.build(*RESULTS, options=["--threads", threads])
    return project


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    write_database(folder / "site", SITES[2], 4000)
    return built(folder / "project", folder / "site", threads=1)


def copy_of(first, folder):
    project = Project(folder, **first.settings)
    project.keep_tasks(*TASKS)
    shutil.copytree(first.output, project.output)
    shutil.copy(first.folder / "databases.yml", project.folder)
    return project


@pytest.fixture
def again(first, tmp_path):
    return copy_of(first, tmp_path / "project")


@pytest.mark.slow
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


@pytest.mark.slow
def test_with_the_split_frozen_test_labels_change_no_model(first, again):
    with again.connect(read_only=False) as connection:
        connection.execute("update labels set has_outcome = not has_outcome where is_test")
    again.dbt(
        "run",
        "--full-refresh",
        "--select",
        "labels+,+model_performance",
        "predictions",
        "--exclude",
        "labels",
    )

    assert again.table("fits") == first.table("fits")
    assert again.table("predictions") == first.table("predictions")
    query = "select auroc from model_performance order by task_id, design_id"
    assert (1 - again.frame(query).auroc).tolist() == pytest.approx(
        first.frame(query).auroc.tolist()
    )


@pytest.mark.slow
def test_a_rebuild_fits_only_what_is_new_or_changed_and_drops_what_is_gone(first, again, tmp_path):
    site = first.settings["cdm"]
    write_database(tmp_path / "other", SITES[0], 1500)
    (tmp_path / "two.yml").write_text(f"databases: {{site: {site}, other: other}}")
    again.settings["cdm"] = tmp_path / "two.yml"
    again.keep_tasks("outpatient_death")
    again.append_seed("study/tasks.csv", "added,1000003,25,1,200")
    again.write_seed(
        "study/predictor_sets.csv",
        "".join(
            (again.folder / "seeds/study/predictor_sets.csv").read_text().splitlines(True)[:-9]
        ),
    )
    again.build_each_database_apart()

    log = again.build("model_performance", "predictions")

    assert sorted(re.findall(r"] (\w+) (\w+) (\w+): unchanged", log)) == [
        *(("site", "diabetes_screening", design) for design in SCREENING_DESIGNS),
        *(
            ("site", "outpatient_death", design)
            for design in ("age_sex_lr", "all_codes_lr", "charlson")
        ),
    ]
    assert again.rows("select database_id, task_id, count(*) from fits group by all order by all") == [
        ("other", "added", 4), ("other", "diabetes_screening", 6), ("other", "outpatient_death", 5),
        ("site", "added", 4), ("site", "diabetes_screening", 6), ("site", "outpatient_death", 5),
    ]  # fmt: skip
    # Snapshots are numbered afresh, across all databases.
    kept = (
        "select * exclude (snapshot_id) from predictions "
        "where database_id = 'site' and task_id = 'outpatient_death' and design_id not like 'con%'"
    )
    assert again.rows(f"{kept} order by all") == first.rows(f"{kept} order by all")
    reused = again.table("fits")
    assert "unchanged" not in again.dbt("run", "--full-refresh", "--select", "fits")
    assert again.table("fits") == reused


def test_a_fit_is_keyed_on_its_settings_its_data_and_the_code(monkeypatch):
    values = np.arange(6)

    def key(settings="a", ages=values, code="code:1", has_code=values < 2, **changes):
        codes = Columns({code: code}, sparse.csr_array(has_code[:, None].astype(np.int8)))
        predictors = Predictors([Feature("age", "Age", "number", [], 1)], ages[:, None], codes)
        training = Training(predictors, values < 3, np.ones(6), values % 3)
        return fit_key(settings, replace(training, **changes))

    keys = [
        key(),
        key(settings="b"),
        key(ages=values[::-1]),
        key(code="code:2"),
        key(has_code=values > 3),
        key(has_outcome=values > 2),
        key(weights=np.full(6, 2.0)),
        key(folds=values // 2),
        # The same numbers in the same order, divided differently.
        key(weights=values[:3], folds=values[3:]),
        key(weights=values[:2], folds=values[2:]),
    ]
    assert key(ages=values.copy()) == keys[0]
    monkeypatch.setattr(np, "__version__", "0")
    monkeypatch.setattr(reuse, "_code_version", reuse._code_version.__wrapped__)
    assert len({*keys, key()}) == len(keys) + 1


@pytest.mark.slow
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
    remembered = [(each.folder / "databases.yml").read_text() for each in (first, again)]
    assert remembered[0] == remembered[1]
    for table in RESULTS:
        assert again.table(table) == first.table(table)


@pytest.fixture(scope="module")
def mistaken(first, tmp_path_factory):
    """After a build with a new split, which a mistake in a late seed stopped."""
    project = copy_of(first, tmp_path_factory.mktemp("mistaken"))
    project.append_seed("study/designs.csv", "typo,lassso,none")
    log = project.build(options=["--vars", "{random_seed: 2}"], fails=True)
    assert "design typo: algorithm must be one of" in log
    return project


@pytest.mark.slow
def test_a_mistake_in_a_late_seed_changes_no_model_and_publishes_nothing(first, mistaken):
    for table in ("fits", *(each for each in RESULTS if each != "labels")):
        assert mistaken.table(table) == first.table(table), table
    assert not (mistaken.output / "report.html").exists()


@pytest.mark.slow
def test_a_forgotten_database_or_mistyped_setting_is_refused(first, again):
    assert "Unknown setting seed" in again.build(options=["--vars", "{seed: 2}"], fails=True)
    again.settings = {"demo_people": 100}
    assert "The demo would replace" in again.build(fails=True)
    again.settings = {"cdm": shutil.copytree(first.settings["cdm"], again.folder / "other")}
    assert "built from other databases" in again.dbt(
        "run", "--select", "model_performance", fails=True
    )
    assert again.table("model_performance") == first.table("model_performance")
