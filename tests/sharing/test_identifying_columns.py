"""Columns of a flat table that identify people. The names and values here are made up."""

from datetime import date, datetime, timedelta

import duckdb
import numpy as np
import pandas as pd
import pytest
from phenorisk.sources.cache import Cache
from phenorisk.sources.files.delimited import column_key
from phenorisk.sources.flat.entries import FlatTable
from phenorisk.sources.identifiers import why_identifying
from phenorisk.sources.mount import mount
from support.project import ROOT, SHARED, needs_shared

SIZE = 200
RANDOM = np.random.default_rng(0)
DAYS = [date(1950, 1, 1) + timedelta(397 * each) for each in range(12)]
SPELLINGS = "%Y-%m-%d|%d/%m/%Y|%m/%d/%y|%d.%m.%Y|%Y%m%d|%d %B %Y|%b %d, %Y|%d%b%Y|%d-%b-%y|%Y-%m|%Y-%m-%dT%H:%M"
IDENTIFYING = {
    "dates": [[f"{day:{each}}" for day in DAYS] for each in SPELLINGS.split("|")],
    "e-mail addresses": [["a.b@example.org", "c@example.com", "none"]],
    "postcodes or addresses": [
        ["ZZ1 1AA", "ZZ20 3BC"],
        ["02139", "07001", "10003"],
        ["12 High Street", "3b Mill Rd"],
    ],
    "five-digit codes, such as postcodes or a spreadsheet's dates": [
        [str(60601 + each) for each in range(8)],
    ],
    "phone or record numbers": [
        ["(202) 555-0101", "+44 20 7946 0001"],
        ["2025550101", "2025550199"],
    ],
    "people's names": [
        ["Dr Aaa", "Dr. Bbb", "none"],
        ["Aaa Bbb MD", "Ccc Ddd, M.D."],
        ["Aaa, Bbb", "CCC, DDD E."],
        ["A. Bbb", "C.D. Eee", "Fff G."],
        ["SMITH", "patel", "Aaa"],
        ["Maria Aaa", "John Bbb", "Ccc Ddd"],
    ],
    "nearly all different": [
        [str(each) for each in RANDOM.choice(10**7, SIZE, replace=False)],
        [f"K{each}X" for each in range(SIZE)],
        [f"12-{each:05}" for each in range(SIZE)],
    ],
}
INNOCENT = [
    ["White", "Black", "Brown"],
    ["Black, non-Hispanic", "White, non-Hispanic", "Asian, Indian"],
    ["yes, daily", "yes, sometimes", "no, never"],
    ["Type A", "Class I", "Stage B", "E. coli"],
    ["MD", "PA", "CA"],
    ["MS", "DR mild", "DR severe"],
    ["18 to 24", "25-34 years", "120/80"],
    [str(each) for each in RANDOM.random(SIZE)],
    [str(each) for each in RANDOM.integers(150, 400, SIZE) * 1000],
    [str(each) for each in range(1940, 2000)] * 4,
    ["25000", "35000", "45000", "55000", "75000"],
]


def mounted(frame, path):
    frame.insert(0, "person_id", range(len(frame)))
    frame.insert(1, "diabetes", np.arange(len(frame)) % 2)
    (frame.to_csv if path.suffix == ".csv" else frame.to_parquet)(path, index=False)
    connection = duckdb.connect()
    mount(connection, [], Cache(path.parent), {"screening": FlatTable(path)})
    reasons = dict(
        connection.sql("select feature_id, left_out_because from cdm.flat_columns").fetchall()
    )
    read = connection.sql("select distinct feature_id from cdm.flat_values").fetchall()
    assert {each for (each,) in read} == {name for name, reason in reasons.items() if not reason}
    return reasons


@pytest.mark.parametrize("file", ["table.csv", "table.parquet"])
def test_columns_are_told_by_their_values_under_any_name(file, tmp_path):
    cases = [
        (values, f"it identifies people: its values are {kind}")
        for kind, lists in IDENTIFYING.items()
        for values in lists
    ] + [(values, None) for values in INNOCENT]
    cases += [
        (values, "it identifies people: its values are dates")
        for values in (DAYS, [datetime(2020, 1, 2, 3)], [19800131, 19751201], [19800131.0, None])
    ]
    frame = pd.DataFrame({f"x{at}": (values * SIZE)[:SIZE] for at, (values, _) in enumerate(cases)})
    found = mounted(frame, tmp_path / file)
    assert [(values[:3], found[f"x{at}"]) for at, (values, _) in enumerate(cases)] == [
        (values[:3], reason) for values, reason in cases
    ]


def test_columns_are_told_by_their_names():
    identifying = (
        "MRN|Record #|chart_number|Member ID|PatientID|acct_no|id|SSN|NHS Number|name|Last Name|surname|"
        "doctor|provider_name|GP|nurse|Seen By|DOB|D.O.B.|Date of Birth|birthdate|visit_date|address_1|"
        "Postcode|zip|phone|Mobile Number|E-mail|notes"
    )
    innocent = (
        "birth_weight|provider_visits|uric_acid|n_doctor_visits|thyroid|medicaid|lipid|opioid|drug_name|"
        "vaccines_up_to_date|year_of_birth|number_of_births|n_notes|phone_calls|mobility|sedated|"
        "gp_visits|nurse_contacts|candidate|insurance|hospital|visit_number|mrn_keep"
    )
    features = pd.read_csv(ROOT / "seeds/screening/screening_features.csv").feature_id
    names = [*identifying.split("|"), *innocent.split("|"), *features]
    found = [name for name in names if why_identifying(column_key(name), ["2", "3"])]
    assert found == identifying.split("|")
    assert why_identifying("phone", ["Yes", "no"]) is None


def test_a_date_of_birth_is_not_parsed_even_if_it_comes_late_and_can_be_the_only_column(tmp_path):
    frame = pd.DataFrame({"x": [None] * 30_000 + ["31/01/1980", "1.2.1975", "unknown"]})
    assert mounted(frame, tmp_path / "table.csv") == {
        "x": "it identifies people: its values are dates"
    }


@needs_shared
def test_of_public_clinical_tables_only_the_ids_are_left_out():
    left_out = {
        name
        for start in ("nhanes/nhanes_", "gusto/", "support2/", "breast_cancer/")
        for path in (SHARED / "data").glob(f"{start}*.csv*")
        for name, values in pd.read_csv(path, dtype=str).sample(frac=1, random_state=0).items()
        if why_identifying(column_key(name), values.dropna().str.strip().tolist()[:5000])
    }
    assert left_out == {"person_id", "id", "pid", "sno"}
