"""Reading input on Spark, dividing work between its executors, and starting it."""

import os
import shutil
import socket
from importlib import import_module

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from phenorisk.engines.work import per_person
from phenorisk.errors import InputError
from phenorisk.setup import Setup
from support.cdm import Cdm, day, rewrite
from support.project import Project

pytestmark = pytest.mark.spark


def part(name):
    """Imported late, since the other tests are collected without the extra."""
    return import_module(f"phenorisk.spark.{name}")


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    session = part("session").start(Setup(tmp_path_factory.mktemp("spark")))
    yield session
    session.stop()


@pytest.fixture
def clean(tmp_path):
    cdm = Cdm()
    for person_id in (1, 2**62 + 1):
        cdm.person(person_id)
        cdm.record("condition", person_id, 10, 0)
        cdm.record("visit", person_id, 9201, 5)
    folder = cdm.write(tmp_path / "a [b] {c}")
    for path in folder.iterdir():
        if not pq.read_metadata(path).num_rows:
            path.unlink()
    return folder


@pytest.fixture
def mounted(spark, tmp_path, monkeypatch):
    def mount(cdm, query="select 1"):
        monkeypatch.setenv("PHENORISK_CDM", str(cdm))
        part("mount").mount(spark, Setup(tmp_path / "output"), "phenorisk")
        return [tuple(row) for row in spark.sql(query).collect()]

    return mount


def conditions(person_ids, dates):
    return pa.table(
        {"PERSON_ID": person_ids, "Condition_Concept_Id": [10], "condition_start_date": dates}
    )


def test_parquet_as_warehouses_write_it_reads_as_the_clean_files(clean, mounted):
    parts = clean / "CONDITION_OCCURRENCE"
    parts.mkdir()
    (clean / "condition_occurrence.parquet").unlink()
    evening = pa.array(["2018-06-01 23:30:00"]).cast(pa.timestamp("ns"))
    pq.write_table(conditions([1], ["20180601"]), parts / "text.parquet")
    pq.write_table(
        conditions(pa.array([2], pa.decimal128(38, 0)), [day(0)]), parts / "decimal.parquet"
    )
    pq.write_table(
        conditions([3], evening), parts / "old.parquet", use_deprecated_int96_timestamps=True
    )
    pq.write_table(conditions([4], evening.cast(pa.timestamp("us"))), parts / "micro.parquet")
    pq.write_table(conditions([5], evening), parts / "nano.parquet")

    found = mounted(
        clean,
        "select person_id, condition_start_date from global_temp.condition_occurrence union all "
        "select person_id, visit_end_date from global_temp.visit_occurrence where person_id > 1 order by 1",
    )

    assert found == [*((each, day(0)) for each in range(1, 6)), (2**62 + 1, day(6))]


def test_only_a_file_with_no_end_date_at_all_gets_stand_ins(clean, mounted):
    (clean / "visit_occurrence.parquet").unlink()
    (clean / "visit_occurrence").mkdir()
    for name, ends in {"blank é": {1: None}, "filled é": {2: day(9), 3: None}}.items():
        visits = {
            "person_id": list(ends),
            "visit_concept_id": [9201] * len(ends),
            "visit_start_date": [day(0)] * len(ends),
            "visit_end_date": pa.array(ends.values(), pa.date32()),
        }
        pq.write_table(pa.table(visits), clean / f"visit_occurrence/{name}.parquet")
    query = "select visit_end_date from global_temp.visit_occurrence order by person_id"
    assert mounted(clean, query) == [(day(1),), (day(9),), (None,)]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (
            conditions([7654321], ["01/06/2018"]),
            "condition_start_date: a value shaped like '99/99/9999' is not a date",
        ),
        (conditions([7654321.5], [day(0)]), "column person_id: .* is not a whole number"),
        (
            conditions([1], pa.array([None], pa.date32())),
            "condition_start_date is blank in every row",
        ),
        (
            conditions([1], [day(0)]).drop_columns("PERSON_ID"),
            "required column person_id is missing",
        ),
        *(
            (
                conditions([1], pa.array([count], pa.timestamp(unit, "UTC"))),
                "store dates, or timestamps with no zone",
            )
            for count, unit in ((3600, "s"), (3600 * 10**9, "ns"))
        ),
    ],
)
def test_a_faulty_table_is_refused_without_its_values(clean, mounted, table, message):
    pq.write_table(table, clean / "condition_occurrence.parquet")
    with pytest.raises(InputError, match=message) as refusal:
        mounted(clean)
    assert "7654321" not in str(refusal.value)


def test_other_kinds_of_database_are_refused(clean, mounted, tmp_path):
    plain = shutil.copytree(clean, tmp_path / "plain")
    with pytest.raises(InputError, match=r"person\.csv: not a whole Parquet file"):
        mounted(rewrite(plain, tmp_path / "text", lambda _: "from original", "csv"))
    for schema, message in (
        ("absent", "no such schema"),
        ("Phenorisk", "would write to a CDM's schema"),
        ("spark_catalog.phenorisk_seeds", "would write to a CDM's schema"),
    ):
        (tmp_path / "all.yml").write_text(f"databases: {{a: {{schema: {schema}}}}}")
        with pytest.raises(InputError, match=message):
            mounted(tmp_path / "all.yml")


def test_scoring_is_cut_into_parts_that_run_away_from_the_driver(spark, monkeypatch):
    schema = pa.schema([(name, pa.int64()) for name in ("person_id", "code", "n_here", "process")])

    @per_person(schema)
    def work(session, jobs, people, codes):
        joined = people.join(codes, "snapshot_id").join(jobs, "task_id")
        yield (
            joined.select(f"person_id, code, count(*) over (), {os.getpid()}")
            .to_arrow_table()
            .rename_columns(schema.names)
            .cast(schema)
        )

    monkeypatch.setattr(part("executors"), "_PEOPLE_PER_PART", 100)
    jobs = spark.sql("select 'a' as database_id, 't0' as task_id")
    people = spark.range(800).selectExpr(
        "'a' as database_id",
        "concat('t', id % 2) as task_id",
        "id as person_id",
        "id + 5 as snapshot_id",
        "false as has_outcome",
    )
    codes = spark.range(805).selectExpr("id as snapshot_id", "id * 2 as code")

    found = work(spark, jobs, people, codes).toArrow().sort_by("person_id").to_pydict()

    assert found["person_id"] == list(range(0, 800, 2))
    assert found["code"] == [2 * (each + 5) for each in found["person_id"]]
    assert max(found["n_here"]) < 150
    assert os.getpid() not in found["process"]


def test_marked_ctes_are_computed_once_and_change_no_row(spark, tmp_path):
    query = """
        with a as (select id, ')(''' as text from range(4)), -- as /* once */ (
        b as /* once */ (with c as /* once */ (select id + 1 as id from a) select * from c, (select 1) as d)
        select * from (with a as (select id * 2 as id from b), e as /* once */ (select * from a)
                       select id from e union all select id from e) order by id
    """
    stored = []
    part("shared_ctes").with_stored_ctes(query, lambda each: stored.append(each) or "select 1")
    assert len(stored) == 3
    spark.sql(f"create schema own location '{tmp_path}/a [b] é%41'")
    left_by_a_killed_build = tmp_path / "a [b] é%41/model__once/0"
    spark.range(9).write.parquet(str(left_by_a_killed_build))
    with part("shared_ctes").planned(spark, query, "own", "model") as rows:
        assert [row.id for row in rows.collect()] == [2, 2, 4, 4, 6, 6, 8, 8]
        assert len(list(left_by_a_killed_build.parent.iterdir())) == 3
    assert not list(tmp_path.rglob("*.parquet"))


def test_a_local_spark_listens_on_loopback_alone(spark):
    [java] = [each for each in psutil.Process().children() if each.name() == "java"]
    listening = {each.laddr.ip for each in java.net_connections() if each.status == "LISTEN"}
    assert listening and listening <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}


def test_missing_java_gets_a_short_message(tmp_path, monkeypatch):
    project = Project(tmp_path, is_parsed=False)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    log = project.dbt("build", "--target", "spark", fails=True)
    assert "Spark needs Java 17 or later, and none was found in JAVA_HOME" in log
    assert len(log.splitlines()) < 20


def test_a_cluster_needs_a_shared_warehouse(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as master:
        address = f"spark://127.0.0.1:{master.getsockname()[1]}"
        project = Project(tmp_path, is_parsed=False, spark_master=address)
        assert "set spark.sql.warehouse.dir" in project.dbt(
            "build", "--target", "spark", fails=True
        )
