"""Databases as people really save them give the clean result, or a message naming the cause."""

import gzip
from datetime import date

import duckdb
import pytest
from phenorisk.demo.databases import demo_databases
from phenorisk.errors import InputError
from phenorisk.sources.cache import Cache
from phenorisk.sources.contract import TABLES
from phenorisk.sources.databases import read_inputs
from phenorisk.sources.mount import mount
from phenorisk.sql import literal

BIG = -9_007_199_254_740_993  # A float would round it.
HEADER = "person_id,condition_concept_id,condition_start_date,note"
CONDITIONS = f"{HEADER}\n{BIG},10,2020-01-31,secret\n100000,11,2020-02-01,\n"
CLEAN = [(BIG, 10, date(2020, 1, 31)), (100000, 11, date(2020, 2, 1))]
LABS = "person_id;measurement_concept_id;measurement_date;value_as_number\n"
FILES = {
    "person.csv": f"person_id,gender_concept_id,year_of_birth\n{BIG},8507,1950\n",
    "observation_period.csv": (
        "person_id,observation_period_start_date,observation_period_end_date\n"
        f"{BIG},2010-01-01,2021-01-01\n"
    ),
    "concept.csv": "concept_id,concept_name\n10,Ten\n11,Eleven\n",
    "concept_ancestor.csv": "ancestor_concept_id,descendant_concept_id\n10,11\n",
}


def write(folder, files):
    for name, content in (FILES | files).items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def site(tmp_path):
    return tmp_path / "O'Neil [é] site"


@pytest.fixture
def mounted(tmp_path):
    def mounted(cdm, vocabulary=""):
        connection = duckdb.connect()
        mount(
            connection, read_inputs(str(cdm), str(vocabulary)).databases, Cache(tmp_path / "output")
        )
        return connection

    return mounted


def conditions(connection):
    return connection.sql(
        "select person_id, condition_concept_id, condition_start_date from cdm.condition_occurrence order by all"
    ).fetchall()


def as_duckdb(folder, path, schema="main"):
    with duckdb.connect(path) as connection:
        connection.execute(f"create schema if not exists {schema}")
        for file in folder.glob("*.csv"):
            connection.execute(f"create table {schema}.{file.stem.upper()} as from {literal(file)}")
    return path


@pytest.mark.parametrize(
    "files",
    [
        {"condition_occurrence.csv": CONDITIONS},
        {"ConditionOccurrence.csv": CONDITIONS, "cohort.json": "{}", "death_notes.pdf": "x"},
        {"condition_occurrence.tsv": CONDITIONS.replace(",", "\t").replace("secret", '"a')},
        {"CONDITION_OCCURRENCE.CSV": CONDITIONS.upper()},
        {"Condition Occurrence.csv": CONDITIONS.replace("_", " ")},
        {"condition_occurrence.csv.gz": gzip.compress(CONDITIONS.encode())},
        {"condition_occurrence.csv": CONDITIONS.replace(",", ";")},
        {"condition_occurrence.csv": CONDITIONS.replace(",", ", ")},
        {"condition_occurrence.txt": CONDITIONS.replace(",", "\t")},
        {"condition_occurrence.csv": "\ufeff" + CONDITIONS.replace("\n", "\r\n")},
        {"condition_occurrence.csv": CONDITIONS.replace("\n", "\n\n,,,\n")},
        {"condition_occurrence.csv": "Export of 2021,,,\n\n" + CONDITIONS},
        {"condition_occurrence.csv": CONDITIONS.replace("-0", "0").replace("-31", "31")},
        {"condition_occurrence.csv": CONDITIONS.replace("2020-01-31", "2020/1/31")},
        {"condition_occurrence.csv": CONDITIONS.replace("-31", "-31 23:30:00-05")},
        {
            "condition_occurrence.csv": CONDITIONS.replace("100000", "1e+05").replace(
                ",10,", ",10.0,"
            )
        },
        {"condition_occurrence.csv": CONDITIONS.replace("secret", '"two, ""quoted""\nlines"')},
        {
            "condition_occurrence.csv": CONDITIONS,
            "._condition_occurrence.csv": b"\0\5",
            "notes.txt": "x",
        },
        {f"condition_occurrence_{n}.csv": f"{HEADER}\n{CONDITIONS.split()[n]}\n" for n in (1, 2)},
        {
            f"condition_occurrence/part{n}.csv": f"{HEADER}\n{CONDITIONS.split()[n]}\n"
            for n in (1, 2)
        },
    ],
)
def test_a_variant_gives_the_clean_rows(files, site, mounted):
    assert conditions(mounted(write(site, files))) == CLEAN


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "2020-02-01",
            "01/02/2020",
            "condition_start_date, data row 2: a value shaped like '99/99/9999'",
        ),
        ("2020-02-01", "01-02-20", "is not a date written year first"),
        ("2020-02-01", "2020-02-30", "is not a date"),
        ("2020-02-01", "43862", "is not a date"),
        ("100000", "1.23457e+11", "with all its digits"),
        ("100000", "1.5", "person_id, data row 2"),
        ("100000", "100.000", "is not a whole number"),
        ("100000", "1.23457E+11", "with all its digits"),
        ("100000", "9223372036854775808", "at most 64 bits"),
        ("condition_start_date", "start", "required column condition_start_date is missing"),
        ("note", "person_id", "column person_id occurs twice"),
        ("secret", "secret,more", "line 2 does not have as many fields as the header"),
        (",2020-01-31,secret", "", "line 2 does not have as many fields as the header"),
        ("secret", '"secret', "a quote that is not closed"),
        (HEADER + "\n", "", "no header row"),
    ],
)
def test_a_fault_names_database_file_and_cause_but_no_patient(old, new, cause, site, mounted):
    with pytest.raises(InputError) as raised:
        mounted(write(site, {"condition_occurrence.csv": CONDITIONS.replace(old, new)}))
    message = str(raised.value)
    assert message.startswith(f"Database {site.name}: {site}: condition_occurrence.csv: ")
    assert cause in message
    assert "\n" not in message
    assert not any(private in message for private in (str(BIG), "secret", "2020-02", "01/02"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"person.csv": None}, "required table person is missing"),
        ({"person.csv": "person_id,gender_concept_id,year_of_birth\n"}, "person has no rows"),
        ({"concept_ancestor.csv": None}, "concept_ancestor is missing; set PHENORISK_VOCABULARY"),
        (
            {"concept_ancestor.csv": "ancestor_concept_id,descendant_concept_id\n"},
            "no concept hierarchy",
        ),
        (
            {"concept_ancestor.csv": "ancestor_concept_id,descendant_concept_id\n1,1\n"},
            "no concept hierarchy",
        ),
        ({"omop_death.csv": "x"}, "omop_death.csv looks like table death"),
        ({"death_1.csv": "", "death_2.csv.zst": "x"}, "death_2.csv.zst looks like table death"),
        ({"death/1.csv": "", "death/2": "x"}, "2 looks like table death"),
        ({"death_20240101.csv": "", "death_20240601.csv": ""}, "could be all of table death"),
        ({"death.csv": "person_id,death_date\n1,\n"}, "death_date is blank in every row"),
        ({"death.csv": "person_id,death_date\r\n1,20200101\n2,20200101\r\n"}, "lines end in more"),
        ({"measurement.csv": f"{LABS}1;1;20200101;1,25\n1;1;20200101;1.250\n"}, "a decimal comma"),
        ({"measurement.csv": f"{LABS}1;1;20200101;1,250\n"}, "no thousands separator"),
        ({"death.xlsx": "x"}, "death.xlsx looks like table death"),
        ({"person.parquet": "x"}, "both person.csv and person.parquet"),
        ({"death.parquet": "not Parquet"}, "death.parquet: "),
        ({"death.csv.gz": gzip.compress(b"person_id,death_date\n" * 9)[:-12]}, "cut short"),
        ({"concept.csv": "concept_id,concept_name\n1,Ménière\n".encode("latin-1")}, "not UTF-8"),
    ],
)
def test_a_faulty_database_is_refused(files, cause, site, mounted):
    with pytest.raises(InputError, match=cause):
        mounted(write(site, files))


def test_absent_optional_tables_are_empty_and_absent_columns_null(site, mounted):
    connection = mounted(write(site, {"condition_occurrence.csv": CONDITIONS}))
    assert connection.sql("from cdm.drug_exposure").fetchall() == []
    assert connection.sql(
        "select distinct condition_end_date from cdm.condition_occurrence"
    ).fetchall() == [(None,)]
    for table in TABLES:
        assert connection.table(f"cdm.{table.name}").columns == ["database_id", *table.types]


def test_decimal_commas_are_read_where_the_file_shows_that_it_uses_them(site, mounted):
    connection = mounted(
        write(site, {"measurement.csv": f"{LABS}1;1;20200101;1,250\n1;1;20200101;5,4\n"})
    )
    assert connection.sql("select value_as_number from cdm.measurement").fetchall() == [
        (1.25,),
        (5.4,),
    ]


def test_an_instant_that_could_fall_on_two_days_is_refused(site, mounted):
    write(site, {})
    duckdb.execute(
        "copy (select 1 as person_id, timestamptz '2020-01-01 00:00:00+01' as death_date) "
        f"to {literal(site / 'death.parquet')}"
    )
    with pytest.raises(InputError, match="timestamps with no zone"):
        mounted(site)


def test_a_damaged_parquet_file_is_named_before_any_model_runs(site, mounted):
    path = write(site, {}) / "death.parquet"
    duckdb.execute(
        f"copy (select range as person_id, current_date as death_date from range(999)) to {literal(path)}"
    )
    path.write_bytes(b"PAR1" + b"\xff" * 60 + path.read_bytes()[64:])
    with pytest.raises(InputError, match=r"death\.parquet"):
        mounted(site)


@pytest.mark.parametrize("end_column", ["other", "visit_end_date"])
def test_visits_with_no_end_dates_at_all_last_a_day(end_column, site, mounted):
    visits = f"person_id,visit_concept_id,visit_start_date,{end_column}\n1,9201,2020-01-01,\n"
    connection = mounted(write(site, {"visit_occurrence.csv": visits}))
    assert connection.sql("select visit_end_date from cdm.visit_occurrence").fetchall() == [
        (date(2020, 1, 2),)
    ]


def test_a_separate_athena_vocabulary_replaces_the_databases_own(site, tmp_path, mounted):
    concepts = 'concept_id\tconcept_name\tinvalid_reason\n10\t"Floppy" valve\t\n11\t2" gauze\tD\n'
    vocabulary = write(tmp_path / "athena", {"concept.csv": concepts})
    connection = mounted(write(site, {}), vocabulary)
    assert connection.sql("select concept_name, invalid_reason from cdm.concept").fetchall() == [
        ('"Floppy" valve', None),
        ('2" gauze', "D"),
    ]


def test_ids_stored_as_floats_are_refused_where_digits_are_lost(site, mounted):
    write(site, {})
    for person_id, is_exact in ((100000, True), (BIG, False)):
        duckdb.execute(
            f"copy (select {person_id}::double as person_id, date '2020-01-01' as death_date) "
            f"to {literal(site / 'death.parquet')}"
        )
        if is_exact:
            assert mounted(site).sql("select person_id from cdm.death").fetchall() == [(100000,)]
        else:
            with pytest.raises(InputError, match="with all its digits"):
                mounted(site)


def test_a_list_mixes_folders_and_duckdb_files_and_changes_none(tmp_path, mounted):
    folder = write(tmp_path / "a", {"condition_occurrence.csv": CONDITIONS})
    file = as_duckdb(folder, tmp_path / "b.duckdb", schema="omop")
    before = file.read_bytes()
    (tmp_path / "all.yml").write_text(
        "databases:\n  no: {path: a/}\n  it's: {path: b.duckdb, schema: omop, held_out: true}\n"
    )
    with mounted(tmp_path / "all.yml") as connection:
        assert conditions(connection) == sorted(CLEAN * 2)
        assert connection.sql("select * exclude (origin) from cdm.databases").fetchall() == [
            ("no", False, False),
            ("it's", True, False),
        ]
        with pytest.raises(duckdb.Error, match="read-only"):
            connection.execute("delete from cdm_file_0.omop.person")
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("databases:\n  a: {path: nowhere}", "Database a: .*nowhere: no such file or folder"),
        ("databases:\n  a: {path: all.yml}", "not a DuckDB file"),
        ("databases:\n  a: {path: a, heldout: true}", "unknown key `heldout`"),
        ("databases:\n  a: {path: a, held_out: 'false'}", "must be true or false"),
        ("databases:\n  a: {path: a}\n  a: {path: b}", "a is listed twice"),
        ("databases:\n  a: {schema: cdm}", "no `path`"),
        ("databases: []", "must list entries"),
        ("a: {path: a}", "one key"),
        ("databases: {", "not valid YAML"),
    ],
)
def test_a_faulty_list_is_refused(text, cause, tmp_path, mounted):
    (tmp_path / "all.yml").write_text(text)
    with pytest.raises(InputError, match=cause):
        mounted(tmp_path / "all.yml")


def test_a_csv_is_parsed_again_only_when_it_changes(site, tmp_path, mounted):
    def cached():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "output").rglob("*/*")}

    mounted(write(site, {"condition_occurrence.csv": CONDITIONS}))
    first = cached()
    mounted(site)
    assert cached() == first
    (site / "condition_occurrence.csv").write_text(CONDITIONS.replace(",10,", ",12,"))
    assert conditions(mounted(site))[0][1] == 12


@pytest.mark.parametrize("size", ["2000001", "0", "many"])
def test_a_demo_size_past_the_limit_is_refused(size, tmp_path):
    with pytest.raises(InputError, match="from 100 to 2000000"):
        demo_databases(size, Cache(tmp_path))
