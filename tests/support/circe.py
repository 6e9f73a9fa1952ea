"""Circe as an oracle, and records made to sit on the boundaries of its definitions."""

import csv
import json
import random
from datetime import date

import duckdb
from duckcdm.circe import build_cohort_query
from duckcdm.sqlrender import render, translate
from phenorisk.sources.contract import TABLES
from phenorisk.sql import literal

from support.cdm import DAY_0, Cdm
from support.project import ROOT, SHARED

_DOMAINS = {
    "ConditionOccurrence": "condition",
    "DrugExposure": "drug",
    "ProcedureOccurrence": "procedure",
    "DeviceExposure": "device",
    "Measurement": "measurement",
    "Observation": "observation",
    "VisitOccurrence": "visit",
    "Death": "death",
}
# Columns that Circe's SQL names and no supported rule reads.
_UNUSED = {
    "drug_exposure": ["quantity", "refills"],
    "procedure_occurrence": ["quantity"],
    "device_exposure": ["quantity"],
}


def definition_file(cohort_id):
    folder = ROOT / "definitions" if cohort_id > 1_000_000 else SHARED / "definitions/atlas"
    return folder / f"{cohort_id}.json"


def seeded_definitions():
    with (ROOT / "seeds/cohorts/cohort_definitions.csv").open(encoding="utf-8") as file:
        ids = [int(row["cohort_id"]) for row in csv.DictReader(file)]
    return {cohort_id: definition_file(cohort_id) for cohort_id in ids}


def read_expression(path):
    document = json.loads(path.read_text(encoding="utf-8", errors="replace"))
    return document.get("expression", document)


def circe_sql(cohort_id, expression):
    """It adds the cohort's rows to the table `found`."""
    sql = build_cohort_query(
        json.dumps(expression), cdm_schema="main", target_table="found", cohort_id=cohort_id
    )
    return translate(render(sql), "duckdb")


def load_for_circe(connection, folder):
    for table in TABLES:
        path = folder / f"{table.name}.parquet"
        types = table.types | dict.fromkeys(_UNUSED.get(table.name, []), "bigint")
        columns = ", ".join(f"null::{type_} as {name}" for name, type_ in types.items())
        rows = f"union all by name from {literal(path)}" if path.exists() else ""
        connection.execute(f"create table {table.name} as select {columns} where false {rows}")
    connection.execute(
        "create table found (cohort_definition_id bigint, subject_id bigint, "
        "cohort_start_date date, cohort_end_date date)"
    )


def circe_cohorts(folder, expressions):
    """Sorted (cohort_id, person_id, start_date, end_date), by Circe's own SQL."""
    with duckdb.connect(config={"threads": 1}) as connection:
        load_for_circe(connection, folder)
        for cohort_id, expression in expressions.items():
            connection.execute(circe_sql(cohort_id, expression))
        return connection.sql("from found order by all").fetchall()


def _nodes(node):
    """Every (key, value) in a definition, outside its concept sets."""
    if isinstance(node, dict):
        for key, value in node.items():
            if key != "ConceptSets":
                yield key, value
                yield from _nodes(value)
    elif isinstance(node, list):
        for each in node:
            yield from _nodes(each)


class BoundaryData:
    """For each definition, people whose records match its criteria, or just miss them."""

    def __init__(self, expressions, people_each, seed):
        self.random = random.Random(seed)
        self.cdm = Cdm()
        self.children = {}
        self.person_id = -(2**62)
        for expression in expressions.values():
            pools = {each["id"]: self._pool(each) for each in expression.get("ConceptSets", [])}
            for _ in range(people_each):
                self._person(expression, pools)
        for concept_id in list(self.cdm.concepts):
            if concept_id > 2_000_000_100 and self.random.random() < 0.1:
                self.cdm.concept(concept_id, invalid_reason="D")
            elif concept_id > 2_000_000_100 and self.random.random() < 0.03:
                del self.cdm.concepts[concept_id]
            elif self.random.random() < 0.05:
                self.cdm.concept(concept_id, invalid_reason="U")

    def _pool(self, concept_set):
        """Listed concepts and their children, some of which have an excluded parent too."""
        items = concept_set["expression"]["items"]
        wanted, unwanted = (
            [
                item["concept"]["CONCEPT_ID"]
                for item in items
                if bool(item.get("isExcluded")) == flag
            ]
            for flag in (False, True)
        )
        wanted = self.random.sample(wanted, min(len(wanted), 6))
        unwanted = self.random.sample(unwanted, min(len(unwanted), 2))
        for parent in wanted + unwanted:
            if parent not in self.children:
                self.children[parent] = [
                    2_000_001_000 + 3 * len(self.children) + n for n in range(3)
                ]
                for concept_id in [parent, *self.children[parent]]:
                    self.cdm.descendant(parent, concept_id)
        for parent in unwanted if wanted else []:
            for concept_id in [parent, *self.children[parent]]:
                self.cdm.descendant(wanted[0], concept_id)
        return [
            each
            for parent in wanted * 3 + unwanted
            for each in [parent] * 3 + self.children[parent]
        ]

    def _person(self, expression, pools):
        choice, nodes = self.random.choice, list(_nodes(expression))
        spans = [0, 0, 1] + [
            int(value)
            for key, value in nodes
            if key in ("Days", "Offset", "GapDays", "EraPad", "PriorDays", "PostDays") and value
        ]

        def gap():
            return max(choice(spans) + choice([0, 0, 0, choice(spans)]) + choice([-1, 0, 0, 1]), 0)

        edges = [
            value
            for key, limit in nodes
            if key == "OccurrenceStartDate" and limit
            for value in (limit["Value"], limit.get("Extent"))
            if value
        ]
        days = [(date(*map(int, choice(edges).split("-"))) - DAY_0).days - 1 if edges else 0]
        for _ in range(self.random.randint(1, 7)):
            days.append(choice(days[-2:]) + gap())
        first, last = (
            min(days) - choice([-1, 0, gap(), 4000, 4000]),
            max(days) + choice([-1, 0, gap(), 900, 900]),
        )
        cut = choice(days)
        periods = choice(
            [[(first, last)]] * 3 + [[(first, cut), (cut + choice([1, 2, gap() + 1]), last)]]
        )
        ages = [45, *(int(limit["Value"]) for key, limit in nodes if key == "Age" and limit)]
        self.person_id += 2**45 + 1
        self.cdm.person(
            self.person_id,
            born=DAY_0.year - choice(ages) + choice([-1, 0, 1]),
            gender=choice([8507, 8532, 0]),
            periods=[(start, end) for start, end in periods if start <= end],
        )
        entries = [
            next(iter(each.items())) for each in expression["PrimaryCriteria"]["CriteriaList"]
        ]
        criteria = [(key, value) for key, value in nodes if key in _DOMAINS]
        wanted = [
            each
            for each in criteria
            if self.random.random() < (0.9 if each[0] == "VisitOccurrence" else 0.4)
        ]
        # Visits come first, so that other records can belong to them.
        for kind, attributes in sorted(
            [choice(entries), *wanted], key=lambda each: each[0] != "VisitOccurrence"
        ):
            for _ in range(choice([1, 1, 2, 3, 5])):
                self._record(_DOMAINS[kind], attributes, pools, choice(days), gap)

    def _record(self, domain, attributes, pools, start, gap):
        choice = self.random.choice
        concept = choice(pools.get(attributes.get("CodesetId")) or [0])
        source = choice(pools.get(attributes.get(f"{domain.title()}SourceConcept")) or [0, None])
        if domain == "drug" and self.random.random() < 0.15:
            concept, source = 0, concept
        if domain == "visit":
            start -= choice([0, 0, 1, gap()])
        columns = {"days_supply": choice([None, 0, gap()])}
        if domain != "visit":
            recent = self.cdm.rows["visit_occurrence"][-3:]
            columns["visit_occurrence_id"] = choice(
                [None, *(row["visit_occurrence_id"] for row in recent)]
            )
        for key, column in (("RangeLow", "range_low"), ("RangeHigh", "range_high")):
            if limit := attributes.get(key):
                columns[column] = float(limit["Value"]) + choice([-0.1, 0, 0.1, 1])
        if limit := attributes.get("RangeHighRatio"):
            columns["value_as_number"] = float(limit["Value"]) * (
                columns.get("range_high") or 1
            ) + choice([-1, 0, 1])
        if limit := attributes.get("ValueAsNumber"):
            edge = float(choice([limit["Value"], limit.get("Extent") or limit["Value"]]))
            columns["value_as_number"] = choice([None, edge, edge, edge - 0.1, edge + 0.1])
        for key, column in (("Unit", "unit_concept_id"), ("ValueAsConcept", "value_as_concept_id")):
            listed = [each["CONCEPT_ID"] for each in attributes.get(key) or []]
            columns[column] = choice([None, 87, *listed * 6])
        end = choice([None, start, start + 1, start + gap(), start + gap()])
        for _ in range(choice([1, 1, 1, 1, 2])):
            self.cdm.record(domain, self.person_id, concept, start, end, source, **columns)
