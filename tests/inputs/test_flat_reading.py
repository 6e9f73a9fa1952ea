"""Flat tables as people save them, without dbt."""

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from phenorisk.errors import InputError
from phenorisk.sources.cache import Cache
from phenorisk.sources.databases import read_inputs
from phenorisk.sources.flat.cells import Cells
from phenorisk.sources.flat.copies import Copies
from phenorisk.sources.flat.mount import mount_flat_tables

CLEAN = "person_id,diabetes,bmi,smoker,sex\n1,1,31.5,1,male\n2,0,,0,female\n3,,22,,\n"


@pytest.fixture
def read(tmp_path):
    def read(content, keys="", name="screening", encoding="utf-8"):
        if isinstance(content, str):
            (path := tmp_path / "t.csv").write_bytes(content.encode(encoding))
        else:
            content.to_parquet(path := tmp_path / "t.parquet")
        (tmp_path / "list.yml").write_text(f"databases: {{{name}: {{table: {path.name}, {keys}}}}}")
        connection = duckdb.connect()
        connection.execute("attach ':memory:' as cdm")
        connection.execute("create table cdm.inputs (database_id text, a bool, b bool, c text)")
        tables = read_inputs(str(tmp_path / "list.yml")).tables
        mount_flat_tables(connection, tables, Cache(tmp_path))
        return {
            part: connection.sql(f"select {columns} from cdm.flat_{part} order by all").fetchall()
            for part, columns in {
                "outcomes": "person_id, has_event, person_source_value, database_id",
                "columns": "feature_id, kind",
                "values": "feature_id, person_id, value, level",
            }.items()
        }

    return read


def column(*cells):
    return "diabetes;x\n" + "".join(f"0;{each}\n" for each in cells)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper().replace(",", ";").replace(".", ","),
        "Our clinic\n\n" + CLEAN.replace("\n", "\n,,,,\n  \n"),
        ',person_id,diabetes,BMI,smoker,sex\n0,1,1.0,31.5,Yes, Male\n1,2,0.0,NA,no,"female"\n2,3,,22,N/A,NA\n',
        "diabetes,bmi,smoker,sex\r\nPositive,31.5,1,male\nnegative,Not done,0,female\r.,22,.,.\n",
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_one(text, read):
    assert read(text) == {
        "outcomes": [(n, y, None, "screening") for n, y in ((1, True), (2, False), (3, None))],
        "columns": [("bmi", "number"), ("sex", "category"), ("smoker", "flag")],
        "values": [
            ("bmi", 1, 31.5, None),
            ("bmi", 3, 22, None),
            ("sex", 1, None, "male"),
            ("sex", 2, None, "female"),
            ("smoker", 1, 1, None),
            ("smoker", 2, 0, None),
        ],
    }


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_spreadsheets_encodings_are_read(encoding, read):
    found = read("diabetes,Größe\n1,Très\n", encoding=encoding)
    assert found["values"] == [("größe", 1, None, "très")]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ("6.5|.|.A|.|?", "number"),
        ("1|0|unknown", "flag"),
        ("18-29|30 to 44|45+", "category"),
        ("<=20|20-50|>50", "category"),
        ("<65|>=65", "category"),
        ("0|1|2|3+", "category"),
        ("1st|2nd|3rd", "category"),
        ("1a|1b|2a|3", "category"),
    ],
)
def test_a_columns_kind(cells, kind, read):
    assert read(column(*cells.split("|")))["columns"] == [("x", kind)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("diabetes", "label"), "required column diabetes is missing"),
        (CLEAN.replace("2,0,", "2,2,"), "column diabetes, data row 2.*whether the event"),
        (column("<3", "<3", "<3", 8), "data row 1: a value shaped like '<9' is a limit"),
        (column(3, "high", 8), "data row 2.* is a word among numbers"),
        (column("61 kg", "70kg"), "has a unit"),
        (column("5.5%", "7%"), "has a unit"),
        (column("1,250", "2,500"), "thousands separator"),
        (column("1,25", "3,5", "2.500"), "decimal comma"),
        (column(*range(60, 70), "90+"), "is a range among numbers"),
        (pd.DataFrame({"diabetes": [0, 1], "x": [1.5, -np.inf]}), "x, data row 2.* is infinite"),
        (CLEAN.replace("3,,", "2,,"), "a person_id occurs twice"),
        (CLEAN.replace("3,,", ",,"), "a row has no person_id"),
        (CLEAN + "Total,1,53.5,1,\n", "a row holds totals"),
        (CLEAN.replace("3,,", "1.23457E+11,,"), "lost digits"),
        (column(*(f"job {n % 51}" for n in range(200))), "over 50 different texts"),
        ("person_id,diabetes\n1,0\n", "0 predictor columns"),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "frame",
)
def test_a_table_that_would_be_misread_is_refused(content, cause, read):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("outcomes: [y], exclude: [wieght]", "wieght is missing; is it weight"),
        ("outcomes: [y], predictors: [y]", "named twice"),
        ("outcomes: [y], time: t", "go together"),
        ("outcomes: [y], time: t, horizon: 5", "t, data row 2: .* needs a time"),
        ("outcomes: [y], time: weight, horizon: 5, competing: 3", "never has the value"),
        ("outcomes: [y], site: t", "the site is blank"),
        ("outcome: y", "unknown key `outcome`"),
    ],
)
def test_an_entry_that_does_not_fit_its_table_is_refused(keys, cause, read):
    with pytest.raises(InputError, match=cause):
        read("y,t,weight\n1,3,70\n0,,80\n", keys, "study")


def test_text_ids_are_kept_and_sites_are_databases(read):
    text = "Code,Died,Ward,x\nA7,yes,North,2\n7,no,south,3\n007,,north,4\n"
    found = read(text, "id: Code, outcomes: Died, site: ward", "icu")
    assert {each[1:] for each in found["outcomes"]} == {
        (True, "A7", "icu_north"),
        (False, "7", "icu_south"),
        (None, "007", "icu_north"),
    }
    assert {name for name, _ in found["columns"]} == {"x"}


def test_no_column_takes_the_name_of_a_models_term(read):
    found = read("y,Intercept,chol:hdl\n1,2,3\n", "outcomes: y", "study")
    assert [name for name, _ in found["columns"]] == ["chol_hdl", "intercept_"]


def test_a_wide_table_with_long_names_is_read(read):
    names = [f"{'a_long_name_' * 40}{at}" for at in range(300)]
    found = read(f"diabetes,{','.join(names)}\n1{',2' * 300}\n")
    assert len(found["values"]) == 300


def originals(values):
    copies = Copies(len(values))
    for each in values.T:
        copies.add(each)
    return copies.originals(np.arange(len(values))).tolist()


def test_copies_are_joined_only_where_chance_does_not_explain_them():
    random = np.random.default_rng(0)
    assert originals(random.integers(0, 4, (500, 4))) == list(range(500))
    rows = np.where(random.random((100, 8)) < 0.2, np.nan, random.integers(0, 50, (100, 8)))
    assert originals(np.tile(rows, (3, 1))) == list(range(100)) * 3


@pytest.mark.parametrize("keys", ["", "exclude: [Patient ID]", "id: visit"])
def test_several_rows_for_one_patient_are_refused_unless_sites_differ(read, keys):
    rows = "".join(f"{at},{at // 2},{at % 2},{at % 3},{'ab'[at % 2]}\n" for at in range(20))
    text = f"visit,Patient ID,y,x,ward\n{rows}"
    with pytest.raises(InputError, match="values of patient_id repeat"):
        read(text, f"outcomes: [y], {keys}", "study")
    assert len(read(text, f"outcomes: [y], site: ward, {keys}", "study")["outcomes"]) == 20


def test_a_column_is_read_as_the_saved_models_knew_it():
    cells = Cells("x", pa.chunked_array([["1", "2", "unknown"]]))
    assert cells.predictor(".").kind == "number"
    assert cells.predictor(".", "category").levels.to_pylist() == ["1", "2", "unknown"]
    with pytest.raises(InputError, match=r"data row 2: .* is not 0 or 1"):
        cells.predictor(".", "flag")
