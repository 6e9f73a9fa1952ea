"""ATLAS criteria and groups as a tree of rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from phenorisk.importers.atlas.attributes import pop_person_limits, pop_value_limits
from phenorisk.importers.atlas.reading import Unsupported, consumed, whole
from phenorisk.schemas import Row

# As deep as the SQL engine goes: see `macros/cohorts/rule_limits.sql`.
MAX_NESTING = 2
MAX_GROUP_DEPTH = 2

_DISTINCT_BY = {"DOMAIN_CONCEPT": "concept", "START_DATE": "start_date", "VISIT_ID": "visit"}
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


@dataclass
class Rule:
    row: Row
    children: list[Rule] = field(default_factory=list)


def criterion(node: dict[str, Any]) -> Rule:
    """Which records match, and the rules attached to each of them."""
    [(kind, attributes)] = node.items()
    if kind not in _DOMAINS:
        raise Unsupported(kind)
    domain = _DOMAINS[kind]
    # Whether to exclude a list of types means nothing without the list, which is refused.
    with consumed(attributes, kind, f"{domain.title()}TypeExclude") as keys:
        row = {
            "domain": domain,
            "concept_set_id": keys.pop("CodesetId", None),
            "source_concept_set_id": keys.pop(f"{domain.title()}SourceConcept", None),
            **pop_person_limits(keys),
        }
        if domain != "death":
            row["first_only"] = keys.pop("First", None)
        if domain in ("measurement", "observation"):
            row |= pop_value_limits(keys)
        return Rule(row, all_of(keys.pop("CorrelatedCriteria", None)))


def all_of(group: dict[str, Any] | None) -> list[Rule]:
    """Rules that all hold exactly when the group does. An empty group always holds."""
    if not group:
        return []
    with consumed(group, "group") as keys:
        kind, wanted = keys.pop("Type").upper(), keys.pop("Count", None)
        members = (
            [[_counted(each)] for each in keys.pop("CriteriaList", [])]
            + [_demographic(each) for each in keys.pop("DemographicCriteriaList", [])]
            + [all_of(each) for each in keys.pop("Groups", [])]
        )
    if kind not in ("ALL", "ANY", "AT_LEAST", "AT_MOST"):
        raise Unsupported(f"group type {kind}")
    if kind == "ALL" or not members or (kind == "ANY" and len(members) == 1):
        return [rule for member in members for rule in member]
    children = [
        member[0] if len(member) == 1 else Rule({"domain": "group"}, member)
        for member in members
        if member
    ]
    limit = (1 if kind == "ANY" else whole(wanted)) - (len(members) - len(children))
    if kind != "AT_MOST" and limit <= 0:
        return []
    if not children:
        raise Unsupported("a counted group with only empty members")
    bound = "max_count" if kind == "AT_MOST" else "min_count"
    return [Rule({"domain": "group", bound: limit}, children)]


def _demographic(node: dict[str, Any]) -> list[Rule]:
    with consumed(node, "DemographicCriteria") as keys:
        limits = pop_person_limits(keys)
    return [Rule({"domain": "person", **limits})] if limits else []


def _counted(node: dict[str, Any]) -> Rule:
    with consumed(node, "criterion") as keys:
        rule = criterion(keys.pop("Criteria"))
        rule.row["ignore_observation"] = keys.pop("IgnoreObservationPeriod", None)
        rule.row["same_visit"] = keys.pop("RestrictVisit", None)
        with consumed(keys.pop("Occurrence"), "Occurrence") as occurrence:
            counted = occurrence.pop("CountColumn", "DOMAIN_CONCEPT")
            if occurrence.pop("IsDistinct", False):
                if counted not in _DISTINCT_BY:
                    raise Unsupported(f"distinct count of {counted}")
                rule.row["distinct_by"] = _DISTINCT_BY[counted]
            wanted = whole(occurrence.pop("Count", 0))
            exactly, at_most, at_least = (wanted, wanted), (0, wanted), (wanted, None)
            bounds = {0: exactly, 1: at_most, 2: at_least}[whole(occurrence.pop("Type"))]
            rule.row["min_count"], rule.row["max_count"] = bounds
        for name in ("StartWindow", "EndWindow"):
            if name in keys:
                _add_window(rule.row, name, keys.pop(name))
    return rule


def _add_window(row: Row, name: str, window: dict[str, Any]) -> None:
    uses_end = window.get("UseEventEnd")
    side = "end" if uses_end or (uses_end is None and name == "EndWindow") else "start"
    if f"{side}_counts_from" in row:
        raise Unsupported(f"two windows on a record's {side} date")
    with consumed(window, name, "UseEventEnd") as keys:
        row[f"{side}_counts_from"] = "end" if keys.pop("UseIndexEnd", False) else "start"
        for bound, key, open_sign in (("from", "Start", -1), ("to", "End", 1)):
            point = keys.pop(key)
            if point.get("Days") is not None:
                row[f"{side}_{bound}_day"] = whole(point["Days"]) * whole(point["Coeff"])
            elif whole(point["Coeff"]) != open_sign:
                raise Unsupported(f"{name} that is open on the wrong side")


def rule_rows(rules_by_role: dict[str, list[Rule]]) -> list[Row]:
    ids = count(1)

    def walk(rule: Rule, place: Row, nesting: int, group_depth: int) -> Iterator[Row]:
        if nesting > MAX_NESTING:
            raise Unsupported(f"criteria nested more than {MAX_NESTING} deep")
        if group_depth > MAX_GROUP_DEPTH:
            raise Unsupported(f"groups nested more than {MAX_GROUP_DEPTH} deep")
        rule_id = next(ids)
        yield {"rule_id": rule_id, **place, **rule.row}
        depths = (nesting, group_depth + 1) if rule.row["domain"] == "group" else (nesting + 1, 0)
        for child in rule.children:
            yield from walk(child, {"parent_id": rule_id}, *depths)

    return [
        row
        for role, rules in rules_by_role.items()
        for rule in rules
        for row in walk(rule, {"role": role}, 0, 0)
    ]
