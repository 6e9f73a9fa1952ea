"""Small CDM databases, written from rows or rewritten from another."""

from collections import defaultdict
from datetime import date, timedelta

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from phenorisk.sources.contract import TABLES
from phenorisk.sql import literal

CONTRACT = {table.name: table for table in TABLES}
EVENT_TABLES = {
    "condition": "condition_occurrence",
    "drug": "drug_exposure",
    "procedure": "procedure_occurrence",
    "device": "device_exposure",
    "measurement": "measurement",
    "observation": "observation",
    "visit": "visit_occurrence",
}
_ARROW = {
    "bigint": pa.int64(),
    "integer": pa.int32(),
    "double": pa.float64(),
    "date": pa.date32(),
    "varchar": pa.string(),
}
DAY_0 = date(2018, 6, 1)


def day(number):
    return None if number is None else DAY_0 + timedelta(days=int(number))


def start_column(table):
    return next(name for name in CONTRACT[table].required_columns if name.endswith("_date"))


class Cdm:
    """Days are counted from 2018-06-01."""

    def __init__(self):
        self.rows = defaultdict(list)
        self.concepts = {}
        self.n_records = 0
        self.descendant(2_000_000_001, 2_000_000_002)

    def concept(self, concept_id, **columns):
        row = {"concept_id": concept_id, "concept_name": f"Concept {concept_id}"}
        self.concepts[concept_id] = row | self.concepts.get(concept_id, {}) | columns

    def descendant(self, ancestor, concept_id):
        self.concept(ancestor)
        self.concept(concept_id)
        self.rows["concept_ancestor"].append(
            {"ancestor_concept_id": ancestor, "descendant_concept_id": concept_id}
        )

    def person(self, person_id, born=1968, gender=8507, periods=((-3000, 1000),)):
        self.rows["person"].append(
            {"person_id": person_id, "year_of_birth": born, "gender_concept_id": gender}
        )
        for first, last in periods:
            self.rows["observation_period"].append(
                {
                    "person_id": person_id,
                    "observation_period_start_date": day(first),
                    "observation_period_end_date": day(last),
                }
            )

    def record(self, domain, person_id, concept_id, start, end=None, source=None, **columns):
        if domain == "death":
            row = {"person_id": person_id, "death_date": day(start), "cause_concept_id": concept_id}
            self.rows["death"].append(row)
            return
        table = EVENT_TABLES[domain]
        self.concept(concept_id)
        self.n_records += 1
        self.rows[table].append(
            {
                # Unique across tables, but in no useful order.
                f"{table}_id": self.n_records * 7919 % 10_000_019,
                "person_id": person_id,
                f"{domain}_concept_id": concept_id,
                f"{domain}_source_concept_id": source,
                start_column(table).replace("start", "end"): day(end),
                start_column(table): day(start),
                **columns,
            }
        )

    def own_cohort(self, cohort_id, person_id, start):
        self.rows["cohort"].append(
            {
                "cohort_definition_id": cohort_id,
                "subject_id": person_id,
                "cohort_start_date": day(start),
            }
        )

    def write(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.rows["concept"] = list(self.concepts.values())
        for name, table in CONTRACT.items():
            schema = pa.schema([(column, _ARROW[type_]) for column, type_ in table.types.items()])
            pq.write_table(
                pa.Table.from_pylist(self.rows[name], schema), folder / f"{name}.parquet"
            )
        return folder


def rewrite(source, target, query, ending="parquet"):
    """Copy a Parquet CDM, each table through `query(table)`, which selects from `original`."""
    target.mkdir(parents=True)
    with duckdb.connect() as connection:
        for path in source.glob("*.parquet"):
            connection.execute(f"create or replace view original as from {literal(path)}")
            connection.execute(
                f"copy ({query(path.stem)}) to {literal(target / f'{path.stem}.{ending}')}"
            )
    return target
