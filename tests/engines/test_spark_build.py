"""The whole project on Spark gives what it gives on DuckDB."""

import json
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import pytest
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import SITES
from phenorisk.sql import literal
from support.circe import BoundaryData, read_expression, seeded_definitions
from support.follow_up import leaving, untidy_cdm
from support.project import Project, needs_shared

pytestmark = [pytest.mark.spark, needs_shared]

IDENTICAL = (
    "cohorts", "labels", "existing_scores", "code_ranking", "attrition", "task_candidates", "data_checks",
    "screening_attrition", "int_followed_periods", "int_late_deaths",
    "screening_candidates", "int_cdm_features", "screening_guideline_points",
)  # fmt: skip
CLOSE = (
    "model_performance", "predictions", "external_validation", "patient_risks", "screening_performance",
    "screening_predictions", "screening_next_item",
)  # fmt: skip
INTO_CATALOG = """
import pathlib, sys, pyspark.sql
spark = pyspark.sql.SparkSession.builder.master("local[1]").enableHiveSupport().getOrCreate()
spark.sql("create schema warehouse")
for path in pathlib.Path(sys.argv[1]).iterdir():
    spark.read.parquet(str(path)).write.saveAsTable(f"warehouse.{path.stem}")
"""


def study(folder, name, held_out):
    """Claims in a folder, records on every cohort's boundaries, a held-out site and flat tables."""
    listed = {
        "claims": "claims",
        "edges": "edges",
        "untidy": "untidy",
        "ehr": held_out | {"held_out": True},
        "trial": {"table": "timed.csv", "outcomes": ["ill"], "time": "t", "horizon": 5},
    }
    (folder / f"{name}.yml").write_text(json.dumps({"databases": listed}))
    project = Project(
        folder / name, is_parsed=False, cdm=folder / f"{name}.yml", screening=folder / "flat.csv"
    )
    project.keep_tasks("outpatient_death", "af_stroke", "warfarin_major_bleed")
    project.append_seed("study/tasks.csv", "it's \\ ${HOME},1160,1155,1,180")
    project.append_seed("study/code_annotations.csv", "2000000001,chronic,Frail \\ 'é'")
    project.set_vars(
        score_date="2019-06-01", learning_curve_steps=1, curve_sizes=[5], screening_sample_size=900
    )
    return project


def write_flat_table(path):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"person_id": range(800), "age": random.integers(20, 80, 800)})
    table["bmi"] = np.where(random.random(800) < 0.3, np.nan, random.normal(28, 5, 800).round(1))
    table["sex"] = random.choice(["Male", "Female", ""], 800)
    table["a.b c"] = random.random(800) < 0.3
    table["diabetes"] = np.where(table.index < 60, np.nan, random.random(800) < table.age / 250)
    table.to_csv(path, index=False)


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("engines")
    write_database(folder / "claims", SITES[0], 2000)
    write_database(folder / "ehr", SITES[2], 2000)
    expressions = {each: read_expression(path) for each, path in seeded_definitions().items()}
    BoundaryData(expressions, people_each=20, seed=3).cdm.write(folder / "edges")
    untidy_cdm().write(folder / "untidy")
    write_flat_table(folder / "flat.csv")
    leaving().head(1500).to_csv(folder / "timed.csv", index=False)
    (folder / "spark-defaults.conf").write_text(
        f"spark.hadoop.javax.jdo.option.ConnectionURL jdbc:derby:{folder}/metastore;create=true\n"
        f"spark.sql.warehouse.dir {folder}/tables\n"
        # With tables this small, compiling takes longer than running.
        "spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m\n"
        "spark.sql.shuffle.partitions 2\n"
        "spark.ui.enabled false\n"
    )
    duck, spark = (
        study(folder, "duck", {"path": "ehr"}),
        study(folder, "spark", {"schema": "warehouse"}),
    )
    duck.build_each_database_apart()
    duck.build()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_CONF_DIR", str(folder))
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        command = [sys.executable, "-c", INTO_CATALOG, folder / "ehr"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        spark.log = spark.dbt("build", "--target", "spark")
        spark.second_log = spark.dbt("run", "--target", "spark", "--select", "fits")
    spark.tables = folder / "tables"
    return duck, spark


def frame(query):
    return duckdb.sql(f"{query} order by all").df()


def on_spark(spark, table):
    [folder] = spark.tables.glob(f"phenorisk*.db/{table}")
    return frame(f"from {literal(folder / '*.parquet')}")


def by_person(read, table):
    """Each engine numbers the snapshots in its own way."""
    rows = read(table)
    if "snapshot_id" not in rows:
        return rows
    named = read("snapshots").set_index("snapshot_id")[["database_id", "person_id", "index_date"]]
    rows["snapshot_id"] = rows.snapshot_id.map(named.apply(lambda row: str(list(row)), axis=1))
    return rows.sort_values(list(rows), ignore_index=True)


@pytest.mark.parametrize("table", IDENTICAL + CLOSE)
def test_the_table_is_the_same(builds, table):
    duck, spark = builds
    expected = by_person(lambda name: duck.frame(f"from {name} order by all"), table)
    assert len(expected)
    pd.testing.assert_frame_equal(
        by_person(lambda name: on_spark(spark, name), table),
        expected,
        check_exact=table in IDENTICAL,
        **({} if table in IDENTICAL else {"rtol": 1e-9}),
    )


def test_every_kind_of_model_and_database_has_figures_to_compare(builds):
    duck, _ = builds
    assert duck.rows(
        "select count(distinct design_id), count(distinct database_id) from predictions"
    )[0] >= (6, 2)
    fitted = "select distinct database_id from screening_performance where model_id = 'gbm' and auroc > 0"
    assert set(duck.rows(fitted)) >= {("claims",), ("ehr",), ("screening",)}


def test_the_shared_files_are_the_same(builds):
    duck, spark = (each.output for each in builds)
    names = [
        sorted(
            path.relative_to(output)
            for part in ("results", "models")
            for path in (output / part).rglob("[!.]*.*")
        )
        for output in (duck, spark)
    ]
    assert names[0] == names[1]
    for name in names[0]:
        if name.suffix == ".json":
            first, second = (
                json.loads((each / name).read_text()) | {"run_id": 0, "checksum": 0}
                for each in (duck, spark)
            )
            assert first == second, name
        elif name.stem != "build_inputs":  # One database is in another place.
            first, second = (
                frame(f"select * exclude (run_id) from {literal(each / name)}")
                for each in (duck, spark)
            )
            pd.testing.assert_frame_equal(first, second, rtol=1e-9, obj=str(name))
    assert (spark / "review_worksheet.csv").read_bytes() == (
        duck / "review_worksheet.csv"
    ).read_bytes()
    assert (spark / "report.html").stat().st_size == pytest.approx(
        (duck / "report.html").stat().st_size, abs=200
    )


def test_a_second_command_finds_the_tables_and_keeps_the_fits(builds):
    _, spark = builds
    assert "constrained_gbm: ok" in spark.log
    assert "constrained_gbm: unchanged" in spark.second_log
    assert "screening diabetes_screening gbm: unchanged" in spark.second_log
    assert ": ok" not in spark.second_log
