"""What leaves the site: `results/`, `models/` and the report."""

import re
import shutil
from datetime import date

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import SITES, TRAITS
from phenorisk.learning.learner import restore
from phenorisk.learning.next_items import rank_missing_items
from support.browser import needs_chromium, opened
from support.cdm import rewrite
from support.disclosure import read_results, small_counts
from support.project import Project

pytestmark = pytest.mark.slow

SCRIPT, FORMULA = "</script><img src=x onerror=alert(1)>", "=cmd|'/c calc'!A1"
FIRST_ID = 7_700_000_000
SCORE_DATE = date(2018, 3, 1)


def disguised(table):
    if table == "concept":
        name = f"if(concept_id = {TRAITS['frailty'].concept_id}, '{SCRIPT}', concept_name)"
        return f"select * replace ({name} as concept_name) from original"
    return (
        "from original"
        if table == "concept_ancestor"
        else f"select * replace (person_id + {FIRST_ID} as person_id) from original"
    )


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sharing")
    write_database(folder / "plain", SITES[2], 2500)
    rewrite(folder / "plain", folder / "site", disguised)
    (folder / "sites.yml").write_text("databases: {site: {path: site, synthetic: true}}")
    project = Project(folder / "project", cdm=folder / "sites.yml")
    project.keep_tasks("outpatient_death")
    project.append_seed(
        "study/tasks.csv", f"../{FORMULA},1160,1155,1,365,,,,,,,,{SCRIPT}", "rare,1160,1156,1,60"
    )
    project.set_vars(score_date=SCORE_DATE, learning_curve_steps=2, phenotype_lookback_days=1000)
    project.log = project.build()
    return project


@pytest.fixture(scope="module")
def elsewhere(first, tmp_path_factory):
    """A fresh project, whose own idea of hypertension and of the look-back is different."""
    project = Project(
        tmp_path_factory.mktemp("elsewhere"),
        cdm=first.settings["cdm"].with_name("site"),
        models=first.output / "models",
    )
    project.append_seed(
        "cohorts/cohort_concept_sets.csv", f"1198,1,{TRAITS['asthma'].concept_id},true,false"
    )
    project.set_vars(score_date=SCORE_DATE)
    project.log = project.build()
    return project


def run_ids(folder):
    return {
        each
        for path in folder.glob("*.parquet")
        for each in pq.read_table(path)["run_id"].unique().to_pylist()
    }


def test_nothing_shared_holds_a_person_id_a_patient_date_or_a_small_count(first):
    texts = [
        first.log,
        (first.output / "report.html").read_text().split("const DATA = ")[1].split("</script>")[0],
    ]
    texts += [path.read_text() for path in (first.output / "models").rglob("*.json")]
    texts += [
        pd.read_parquet(path).to_csv() for path in (first.output / "results").glob("*.parquet")
    ]
    assert len(texts) > 45
    # The two ends of 2018 define a cohort.
    allowed = {str(SCORE_DATE), "2018-01-01", "2018-12-31"}
    for text in texts:
        assert not re.search(r"(?<![\d.])770000\d{4}(?!\d)", text)
        assert set(re.findall(r"\b20[012][0-9]-\d\d-\d\d\b", text)) - {str(date.today())} <= allowed
    assert small_counts(read_results(first.output / "results")) == []


def test_the_scan_would_notice_tables_shared_as_they_are(first, tmp_path):
    for (name,) in first.rows("select table_name from published"):
        first.frame(f"from {name}").to_parquet(tmp_path / f"{name}.parquet")
    assert {"two rows or tables", "sweep_pairs.n_cases", "baseline.n_cases_with"} <= set(
        small_counts(read_results(tmp_path))
    )


def test_results_carry_one_run_id_a_dictionary_and_unaltered_models(first):
    results = first.output / "results"
    assert run_ids(results) == {first.rows("select run_id from int_run")[0][0]}
    dictionary = pd.read_parquet(results / "data_dictionary.parquet")
    for name, rows in dictionary.groupby("table_name"):
        assert [*rows.column_name, "run_id"] == pq.read_schema(results / f"{name}.parquet").names
    assert dictionary[["description", "shared_as"]].notna().all(axis=None)
    assert duckdb.sql(
        f"select * exclude (run_id) from '{results}/model_coefficients.parquet' order by all"
    ).fetchall() == first.table("model_coefficients")
    assert f"../{FORMULA}" in set(pd.read_parquet(results / "model_performance.parquet").task_id)
    assert all(
        path.parent.parent.name == "site" for path in (first.output / "models").rglob("*.json")
    )


def test_a_learning_curve_ends_at_the_model(first):
    points = first.frame(
        "from learning_curves join model_performance using (database_id, task_id, design_id)"
    )
    whole, half = (points[points.train_share == share] for share in (1, 0.5))
    assert len(whole) == len(half) == 8
    assert whole.auroc.tolist() == whole.auroc_1.tolist()
    assert (half.n_outcomes_train / half.n_outcomes_train_1).between(0.48, 0.52).all()


def test_sql_scores_equal_the_trained_models_where_the_date_is_the_index(first):
    gaps = (
        first.frame("""
        select design_id, abs(patient_risks.risk - predictions.risk) as gap
        from patient_risks
        join predictions using (database_id, task_id, design_id, person_id)
        join labels using (database_id, task_id, person_id, index_date)
        where index_date = score_date
    """)
        .groupby("design_id")
        .gap.max()
    )
    assert len(gaps) == 4
    assert gaps.drop("constrained_gbm").max() < 1e-12
    assert gaps.constrained_gbm < 1e-6


def test_saved_models_give_the_same_risks_in_a_fresh_project_without_training(first, elsewhere):
    assert elsewhere.table("fits") == []
    assert len(first.table("patient_risks")) > 2000
    assert elsewhere.table("patient_risks") == first.table("patient_risks")
    assert elsewhere.table("patient_contributions") == first.table("patient_contributions")
    assert elsewhere.rows("select status, count(*) from external_validation group by all") == [
        ("ok", 9 + 6)
    ]


def test_models_from_synthetic_data_stay_marked_where_they_are_applied(first, elsewhere):
    for table in (
        "external_validation",
        "patient_risks",
        "screening_predictions",
        "screening_next_item",
    ):
        only_models = "where model_id = 'gbm'" * (table == "screening_predictions")
        assert elsewhere.rows(f"select distinct is_synthetic from {table} {only_models}") == [
            (True,)
        ]
    assert elsewhere.rows("select is_synthetic from build_inputs") == [(False,)]
    assert "come from synthetic data" in elsewhere.log


def test_a_column_that_declares_nothing_stops_the_publishing(first, tmp_path):
    project = Project(tmp_path, **first.settings)
    shutil.copytree(first.output, project.output)
    path = project.folder / "models/results/tuning_trace.sql"
    path.write_text(f"select *, 3 as mine from ({path.read_text()})")
    project.keep_tasks("af_stroke")

    assert "tuning_trace.mine cannot be shared" in project.build("published", fails=True)
    assert run_ids(project.output / "results") == run_ids(first.output / "results")


@needs_chromium
def test_the_calculator_gives_the_risks_that_sql_gives(first, elsewhere):
    people = first.rows("""
        select age, sex, list('phenotype:' || cohort_id), risk
        from patient_risks
        join int_examples using (database_id, task_id, person_id)
        join phenotype_features using (snapshot_id)
        where (task_id, design_id, sample) = ('outpatient_death', 'constrained_lr', 'scoring')
        group by person_id, age, sex, risk
        order by person_id
        limit 5
    """)
    with opened(elsewhere.output / "report.html") as page:
        calculator = page.locator("#outcome-calculator")
        for age, sex, phenotypes, risk in people:
            calculator.locator("[name=age]").fill(str(age))
            calculator.locator("[name=sex]").select_option(sex)
            for box in calculator.locator("[type=checkbox]").all():
                if box.is_checked() != (box.get_attribute("value") in phenotypes):
                    box.click()
            assert f"{risk:.2%}" in calculator.locator("tr", has_text="Death after").inner_text()


@needs_chromium
def test_the_diabetes_calculator_agrees_with_the_package_and_names_stay_text(first):
    [fit] = first.frame(
        "select algorithm, state, threshold from int_models where design_id = 'joint_bayes' and is_kept"
    ).to_dict("records")
    joint = restore(fit)
    known = {"age": 58, "bmi": 31.5, "hypertension": 1, "sex": 1}
    values = np.array([[known.get(each.feature_id, np.nan) for each in joint.features]])
    _, ranked = rank_missing_items(joint, fit["threshold"], values)
    expected = pa.table(ranked).to_pylist()[0]
    with opened(first.output / "report.html") as page:
        calculator = page.locator("#diabetes-calculator")
        for name in ("age", "bmi"):
            calculator.locator(f"[name={name}]").fill(str(known[name]))
        calculator.locator("[name=hypertension]").select_option("yes")
        calculator.locator("[name=sex]").select_option("male")
        name, _, bits, change = calculator.locator("tbody tr").first.locator("td").all_inner_texts()

        assert calculator.locator(".risk").inner_text() == f"{expected['risk']:.2%}"
        assert name == next(
            each.feature_name for each in joint.features if each.feature_id == expected["item"]
        )
        assert (float(bits), float(change[:-1]) / 100) == pytest.approx(
            (expected["expected_bits"], expected["chance_decision_changes"]), abs=0.006
        )
        assert SCRIPT in page.locator("#answer table").first.inner_text()
        assert SCRIPT in page.locator("#answer .ytick").all_text_contents()
        assert SCRIPT in page.locator("#predictors table").inner_text()
        assert page.locator("img").count() == 0
        for menu in page.locator("#detail select").all():
            for index in range(menu.locator("option").count()):
                menu.select_option(index=index)


def test_a_killed_or_partial_build_leaves_the_results_and_an_open_reader_blocks_nothing(
    first, tmp_path
):
    project = Project(tmp_path, **first.settings)
    project.keep_tasks("af_stroke")
    shutil.copytree(first.output, project.output)
    results = project.output / "results"
    before = {path: path.read_bytes() for path in results.iterdir()}

    with project.start("dbt", "build", "--exclude-resource-type", "unit_test") as build:
        assert any(re.search("OK created .* main.labels ", line) for line in build.stdout)
        build.kill()
    assert "Nothing is published" in project.dbt("run", "--select", "int_run", "published")
    assert {path: path.read_bytes() for path in results.iterdir()} == before

    with (results / "attrition.parquet").open("rb") as reader:
        project.build("published")
        assert reader.read() == before[results / "attrition.parquet"]
    assert len(run_ids(results) - run_ids(first.output / "results")) == len(run_ids(results)) == 1
    assert sorted(path.name for path in (project.output / "models/site").iterdir()) == [
        "af_stroke",
        "diabetes_screening",
    ]
