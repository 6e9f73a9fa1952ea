"""A criterion's limits on age, sex, date and value, as columns of `cohort_rules`."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from phenorisk.importers.atlas.reading import Unsupported, whole
from phenorisk.schemas import Row


def pop_person_limits(keys: dict[str, Any]) -> Row:
    row: Row = {}
    if "Age" in keys:
        row["min_age"], row["max_age"] = _closed_range(keys.pop("Age"), "Age", whole, 1)
    if "OccurrenceStartDate" in keys:
        row["first_date"], row["last_date"] = _closed_range(
            keys.pop("OccurrenceStartDate"), "OccurrenceStartDate", _date, timedelta(days=1)
        )
    if "Gender" in keys:
        row["gender_concept_ids"] = _concept_ids(keys.pop("Gender"))
    return row


def pop_value_limits(keys: dict[str, Any]) -> Row:
    row: Row = {}
    if "ValueAsNumber" in keys:
        limit = keys.pop("ValueAsNumber")
        if limit["Op"] in ("gt", "lt"):
            row["above_value" if limit["Op"] == "gt" else "below_value"] = _decimal(limit["Value"])
        else:
            row["min_value"], row["max_value"] = _closed_range(limit, "ValueAsNumber", _decimal, 0)
    if "RangeLow" in keys and keys["RangeLow"]["Op"] not in ("gt", "lt"):
        row["min_range_low"], row["max_range_low"] = _closed_range(
            keys.pop("RangeLow"), "RangeLow", _decimal, 0
        )
    for key, column in (
        ("RangeHigh", "above_range_high"),
        ("RangeHighRatio", "above_times_normal"),
    ):
        if key in keys and keys[key]["Op"] == "gt":
            row[column] = _decimal(keys.pop(key)["Value"])
    if "Unit" in keys:
        row["unit_concept_ids"] = _concept_ids(keys.pop("Unit"))
    if "ValueAsConcept" in keys:
        row["value_concept_ids"] = _concept_ids(keys.pop("ValueAsConcept"))
    return row


def _closed_range(
    limit: dict[str, Any], name: str, parse: Callable[[Any], Any], step: Any
) -> tuple[Any, Any]:
    value = parse(limit["Value"])
    if limit["Op"] == "bt":
        return value, parse(limit["Extent"])
    ranges = {
        "eq": (value, value),
        "gte": (value, None),
        "gt": (value + step, None),
        "lte": (None, value),
        "lt": (None, value - step),
    }
    if limit["Op"] not in ranges:
        raise Unsupported(f"{name} operator {limit['Op']}")
    return ranges[limit["Op"]]


def _date(text: str) -> date:
    return date(*map(int, text.split("-")))


def _decimal(value: Any) -> float:
    return round(float(value), 4)  # Circe writes four decimals into its SQL.


def _concept_ids(concepts: list[dict[str, Any]]) -> str:
    return " ".join(map(str, sorted({int(concept["CONCEPT_ID"]) for concept in concepts})))
