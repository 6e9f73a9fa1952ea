"""GiBleed, SynPUF 1k and the MIMIC-IV demo, alone and together."""

import gzip
import re
import shutil

import duckdb
import pytest
from phenorisk.errors import InputError
from phenorisk.sources.cache import Cache
from phenorisk.sources.databases import read_inputs
from phenorisk.sources.mount import mount
from support.disclosure import read_results, small_counts
from support.project import ROOT, SHARED, Project, needs_shared

pytestmark = needs_shared

DATA = SHARED / "data"
PATHS = {
    "parquet": DATA / "gibleed/parquet",
    "rebuilt": DATA / "synpuf1k/rebuilt",
    "mimic_iv_demo": DATA / "mimic_iv_demo",
}
GUIDE = ROOT / "docs/adding-a-task.md"


def following_the_guide(folder, *tables, **settings):
    """The project after the steps of the guide, taken from its own text."""
    project = Project(folder, vocabulary=DATA / "vocabulary", **settings)
    for name, rows in re.findall(
        r"```csv\n# seeds/(\S+)\n(.*?)\n```", GUIDE.read_text(), re.DOTALL
    ):
        project.append_seed(name, rows)
    project.build(*tables)
    return project


@pytest.fixture(scope="module")
def together(tmp_path_factory):
    folder = tmp_path_factory.mktemp("together")
    entries = "".join(f"  {name}: {{path: '{path}'}}\n" for name, path in PATHS.items())
    (folder / "all.yml").write_text(f"databases:\n{entries}")
    return following_the_guide(folder / "project", cdm=folder / "all.yml")


@pytest.mark.slow
def test_every_task_has_a_status_and_a_figure_only_if_it_is_ok(together):
    performance = together.frame("from model_performance")
    assert performance.groupby("database_id").task_id.nunique().tolist() == [9, 9, 9]
    assert performance.status.notna().all()
    assert (performance.auroc.notna() == (performance.status == "ok")).all()


@pytest.mark.slow
def test_cohort_sizes_are_those_that_the_sources_state(together):
    assert together.rows(
        "select database_id, n_people from attrition where task_id = 'af_stroke' and step = 1 order by all"
    ) == [("mimic_iv_demo", 27), ("parquet", 137), ("rebuilt", 576)]
    assert together.rows(
        "select n_people from attrition where database_id = 'rebuilt' "
        "and (task_id, step) in (('af_stroke', 4), ('warfarin_major_bleed', 1)) order by task_id"
    ) == [(195,), (100,)]


@pytest.mark.slow
def test_the_guide_gives_the_aurocs_that_a_build_gives(together):
    stated = dict(re.findall(r"^\| `(\w+)` \| (0\.\d+) \|", GUIDE.read_text(), re.MULTILINE))
    found = together.rows(
        "select design_id, auroc from model_performance where database_id = 'parquet' and task_id = 'nsaid_gi_bleed'"
    )
    assert dict(found) == pytest.approx(
        {design: float(value) for design, value in stated.items()}, abs=0.002
    )


@pytest.mark.parametrize("name", PATHS)
@pytest.mark.slow
def test_a_database_alone_gives_what_it_gives_among_others(name, together, tmp_path):
    alone = following_the_guide(tmp_path, "model_performance", "attrition", cdm=PATHS[name])
    for table in ("model_performance", "attrition", "labels", "int_task_cohorts"):
        assert alone.table(table) == together.rows(
            f"from {table} where database_id = '{name}' order by all"
        )


@pytest.mark.slow
def test_the_sweep_runs_and_the_curve_says_that_nothing_is_held_out(together):
    assert together.rows(
        "select distinct database_id from sweep_pairs where status = 'ok' order by all"
    ) == [("parquet",), ("rebuilt",)]
    assert len(together.table("code_ranking")) > 1000
    assert together.rows("select distinct status, auroc from predictor_curve") == [
        ("no held-out database is configured, so there is no fair figure", None)
    ]


@pytest.mark.slow
def test_tiny_databases_share_no_small_count(together):
    assert small_counts(read_results(together.output / "results")) == []


@pytest.mark.slow
def test_data_checks_find_the_quirks_that_the_sources_state(together):
    found = {
        row[:2]: row[2]
        for row in together.rows("select database_id, check_id, n_rows from data_checks")
    }
    assert found["parquet", "periods_without_person"] == 2649
    assert {
        ("parquet", "no_deaths"),
        ("rebuilt", "empty_domain"),
        ("rebuilt", "empty_phenotypes"),
    } <= set(found)
    assert ("mimic_iv_demo", "no_deaths") not in found


def mounted_rows(path, tmp_path):
    with duckdb.connect() as connection:
        mount(
            connection, read_inputs(str(path), str(DATA / "vocabulary")).databases, Cache(tmp_path)
        )
        return {
            table: connection.sql(
                f"select * exclude (database_id) from cdm.{table} order by all"
            ).fetchall()
            for table in ("person", "observation_period", "measurement", "death")
        }


def test_other_published_forms_give_the_same_rows(tmp_path):
    with_no_header = mounted_rows(DATA / "synpuf1k/as_shipped", tmp_path)
    assert len(with_no_header["person"]) == 1000
    assert with_no_header == mounted_rows(PATHS["rebuilt"], tmp_path)
    for archive in (DATA / "synthea27nj").glob("*.zip"):
        shutil.unpack_archive(archive, tmp_path / archive.stem)
    as_csv, as_parquet = (
        mounted_rows(each, tmp_path)
        for each in sorted(tmp_path.glob("Synthea*"), key=lambda each: len(each.name))
    )
    assert len(as_csv["measurement"]) == 10_040
    assert as_csv == as_parquet


def test_gibleeds_garbled_copies_are_refused_by_column(tmp_path):
    with pytest.raises(
        InputError, match="required column observation_period_start_date is missing"
    ):
        mounted_rows(DATA / "gibleed/csv_broadsea", tmp_path)
    (tmp_path / "eunomia.duckdb").write_bytes(
        gzip.decompress((DATA / "gibleed/duckdb/eunomia.duckdb.gz").read_bytes())
    )
    with pytest.raises(
        InputError, match="table device_exposure: required column person_id is missing"
    ):
        mounted_rows(tmp_path / "eunomia.duckdb", tmp_path)
