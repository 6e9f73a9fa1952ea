"""The CDM tables and columns that the project reads. They are the same in CDM 5.3 and 5.4."""

import csv
from collections.abc import Callable, Collection, Sized
from dataclasses import dataclass
from importlib.resources import files

from phenorisk.errors import InputError


@dataclass(frozen=True)
class Table:
    name: str
    required_columns: tuple[str, ...]
    optional_columns: tuple[str, ...] = ()

    @property
    def is_vocabulary(self) -> bool:
        return self.name in ("concept", "concept_ancestor")

    @property
    def is_required(self) -> bool:
        return self.is_vocabulary or self.name in ("person", "observation_period")

    @property
    def layouts(self) -> list[list[str]]:
        """For files with no header: the columns by position in each CDM version, blank if unread."""
        rows = csv.DictReader((files("phenorisk.sources") / "layouts.csv").read_text().splitlines())
        listed = (row["columns"].split() for row in rows if row["table"] == self.name)
        return [[name if name in self.types else "" for name in names] for names in listed]

    @property
    def types(self) -> dict[str, str]:
        return {name: _type(name) for name in self.required_columns + self.optional_columns}

    @property
    def no_rows(self) -> str:
        """SQL for either engine."""
        types = {"database_id": "varchar"} | self.types
        columns = ", ".join(f"cast(null as {each}) as {name}" for name, each in types.items())
        return f"select {columns.replace('varchar', 'string')} where false"

    def check_columns(self, names: Collection[str]) -> None:
        if missing := [name for name in self.required_columns if name not in names]:
            raise InputError(f"required column {missing[0]} is missing")

    def check_not_blank(self, blank: Collection[str]) -> None:
        if empty := [name for name in self.required_columns if name in blank]:
            raise InputError(f"required column {empty[0]} is blank in every row")

    def check_filled(self, parts: Sized, has_row: Callable[[str], bool]) -> None:
        """`has_row` says whether any row of the parts meets a SQL condition."""
        if not self.is_required:
            return
        advice = "; set PHENORISK_VOCABULARY to a full vocabulary" if self.is_vocabulary else ""
        if not parts:
            raise InputError(f"required table {self.name} is missing{advice}")
        if self.name != "concept_ancestor":
            if not has_row("true"):
                raise InputError(f"required table {self.name} has no rows{advice}")
        elif not has_row("ancestor_concept_id != descendant_concept_id"):
            raise InputError(
                f"concept_ancestor holds no concept hierarchy, so cohorts would miss people{advice}"
            )


def _type(column: str) -> str:
    if column in ("concept_name", *_CONCEPT_TEXTS):
        return "varchar"
    if column == "days_supply":
        return "integer"
    if column in ("value_as_number", "range_low", "range_high"):
        return "double"
    return "date" if column.endswith("_date") else "bigint"


def _events(name: str, prefix: str, start_date: str, *optional: str) -> Table:
    ids = dict.fromkeys((f"{name}_id", f"{prefix}_source_concept_id", "visit_occurrence_id"))
    return Table(name, ("person_id", f"{prefix}_concept_id", start_date), (*ids, *optional))


_CONCEPT_TEXTS = ("vocabulary_id", "concept_code", "concept_class_id", "invalid_reason")
_VALUES = ("value_as_number", "value_as_concept_id", "unit_concept_id")

TABLES = (
    Table(
        "person",
        ("person_id", "gender_concept_id", "year_of_birth"),
        ("race_concept_id", "ethnicity_concept_id"),
    ),
    Table(
        "observation_period",
        ("person_id", "observation_period_start_date", "observation_period_end_date"),
    ),
    Table("concept", ("concept_id", "concept_name"), _CONCEPT_TEXTS),
    Table("concept_ancestor", ("ancestor_concept_id", "descendant_concept_id")),
    _events("condition_occurrence", "condition", "condition_start_date", "condition_end_date"),
    _events(
        "drug_exposure", "drug", "drug_exposure_start_date", "drug_exposure_end_date", "days_supply"
    ),
    _events("procedure_occurrence", "procedure", "procedure_date"),
    _events("device_exposure", "device", "device_exposure_start_date", "device_exposure_end_date"),
    _events("measurement", "measurement", "measurement_date", *_VALUES, "range_low", "range_high"),
    _events("observation", "observation", "observation_date", *_VALUES),
    _events("visit_occurrence", "visit", "visit_start_date", "visit_end_date"),
    Table("death", ("person_id", "death_date"), ("cause_concept_id", "cause_source_concept_id")),
    Table(
        "payer_plan_period",
        ("person_id", "payer_plan_period_start_date"),
        ("payer_plan_period_end_date", "payer_concept_id"),
    ),
    Table(
        "cohort", ("cohort_definition_id", "subject_id", "cohort_start_date"), ("cohort_end_date",)
    ),
)

# Circe never matches a visit whose end date is blank, so a null here would empty every cohort
# that asks for a hospital stay.
STAND_INS = {"visit_end_date": "visit_start_date + 1"}
