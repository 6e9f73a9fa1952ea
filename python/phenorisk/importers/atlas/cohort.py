"""A whole ATLAS cohort expression as seed rows."""

from typing import Any

from phenorisk.errors import InputError
from phenorisk.importers.atlas.reading import Unsupported, consumed, whole
from phenorisk.importers.atlas.rules import Rule, all_of, criterion, rule_rows
from phenorisk.importers.atlas.seed_tables import CONCEPT_SETS, DEFINITIONS, RULES, Definition
from phenorisk.schemas import Row


def translate(expression: dict[str, Any]) -> Definition:
    """Raises `Unsupported` rather than leave any part of the expression out."""
    with consumed(expression, "cohort", "cdmVersionRange", "Title") as keys:
        with consumed(keys.pop("PrimaryCriteria"), "PrimaryCriteria") as primary:
            observed = primary.pop("ObservationWindow")
            cohort = {
                "prior_observation_days": whole(observed["PriorDays"]),
                "post_observation_days": whole(observed["PostDays"]),
                "entry_limit": _limit(primary.pop("PrimaryCriteriaLimit", None)),
            }
            entries = [criterion(each) for each in primary.pop("CriteriaList")]
        additional = keys.pop("AdditionalCriteria", None)
        qualified_limit = keys.pop("QualifiedLimit", None)
        # Circe ignores this limit unless the definition has additional criteria.
        cohort["qualified_limit"] = "all" if additional is None else _limit(qualified_limit)
        cohort["final_limit"] = _limit(keys.pop("ExpressionLimit", None))
        with consumed(keys.pop("CollapseSettings", {}), "CollapseSettings", "CollapseType") as gap:
            cohort["collapse_gap_days"] = whole(gap.pop("EraPad", 0))
        with consumed(keys.pop("CensorWindow", {}), "CensorWindow"):
            pass
        exit_columns, era_rules = _exit(keys.pop("EndStrategy", {}))
        included = keys.pop("InclusionRules", [])
        rules = rule_rows(
            {
                "entry": entries,
                "qualify": all_of(additional),
                "include": [rule for each in included for rule in all_of(each["expression"])],
                "censor": [criterion(each) for each in keys.pop("CensoringCriteria", [])],
                "era": era_rules,
            }
        )
        concept_sets = _concept_set_rows(keys.pop("ConceptSets", []), rules)
    return Definition(
        {DEFINITIONS: [cohort | exit_columns], RULES: rules, CONCEPT_SETS: concept_sets}
    )


def _limit(node: dict[str, Any] | None) -> str:
    limit = str((node or {}).get("Type", "First")).lower()
    if limit not in ("first", "last", "all"):
        raise Unsupported(f"event limit {limit}")
    return limit


def _exit(strategy: dict[str, Any]) -> tuple[Row, list[Rule]]:
    with consumed(strategy, "EndStrategy") as keys:
        if "DateOffset" in keys:
            with consumed(keys.pop("DateOffset"), "DateOffset") as offset:
                dates = {"StartDate": "start_date", "EndDate": "end_date"}
                return {
                    "exit_at": dates[offset.pop("DateField", "StartDate")],
                    "exit_offset_days": whole(offset.pop("Offset", 0)),
                }, []
        if "CustomEra" in keys:
            with consumed(keys.pop("CustomEra"), "CustomEra") as era:
                drugs = era.pop("DrugCodesetId")
                return {
                    "exit_at": "era_end",
                    "exit_offset_days": whole(era.pop("Offset", 0)),
                    "era_gap_days": whole(era.pop("GapDays", 0)),
                }, [
                    Rule({"domain": "drug", column: drugs})
                    for column in ("concept_set_id", "source_concept_set_id")
                ]
    return {"exit_at": "observation_end"}, []


def _concept_set_rows(concept_sets: list[dict[str, Any]], rules: list[Row]) -> list[Row]:
    """Only the sets that a rule uses, and without concept names, which are licensed."""
    used = {rule.get(key) for rule in rules for key in ("concept_set_id", "source_concept_set_id")}
    items = set()
    for concept_set in concept_sets:
        for item in concept_set["expression"]["items"] if concept_set["id"] in used else []:
            with consumed(item, "concept set item") as keys:
                flags = (
                    bool(keys.pop(name, False)) for name in ("includeDescendants", "isExcluded")
                )
                items.add((concept_set["id"], int(keys.pop("concept")["CONCEPT_ID"]), *flags))
    if empty := used - {None} - {item[0] for item in items}:
        raise InputError(f"a criterion uses concept set {empty.pop()}, which is missing or empty")
    columns = ("concept_set_id", "concept_id", "include_descendants", "is_excluded")
    return [dict(zip(columns, item, strict=True)) for item in sorted(items)]
