"""The three seeds that hold cohort definitions. `seeds/cohorts/_cohorts.yml` declares them."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from phenorisk.errors import InputError, blaming
from phenorisk.schemas import Row
from phenorisk.sources.files.seeds import read_seed, write_seed

_SEEDS = ("cohort_definitions", "cohort_rules", "cohort_concept_sets")
DEFINITIONS, RULES, CONCEPT_SETS = _SEEDS
_LABELS = ("cohort_id", "cohort_name")


@dataclass
class Definition:
    """One cohort's rows in each seed."""

    rows: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))

    @property
    def name(self) -> str | None:
        return next((row.get("cohort_name") for row in self.rows[DEFINITIONS]), None)

    def has_logic_of(self, other: Definition) -> bool:
        return all(_logic(self.rows[seed]) == _logic(other.rows[seed]) for seed in _SEEDS)


def _logic(rows: list[Row]) -> set[frozenset[tuple[str, Any]]]:
    return {
        frozenset(
            (key, value)
            for key, value in row.items()
            if value is not None and value is not False and key not in _LABELS
        )
        for row in rows
    }


class CohortSeeds:
    def __init__(self, project: Path) -> None:
        self.folder = project / "seeds" / "cohorts"
        declaration = self.folder / "_cohorts.yml"
        if not declaration.exists():
            raise InputError(f"{declaration} not found; run this in the project, or give --project")
        self.types: dict[str, dict[str, str]] = {
            seed["name"]: {column["name"]: column["data_type"] for column in seed["columns"]}
            for seed in yaml.safe_load(declaration.read_bytes())["seeds"]
        }
        self.cohorts: dict[int, Definition] = {}
        for seed in _SEEDS:
            for row in read_seed(self.folder / f"{seed}.csv", self.types[seed]).to_pylist():
                if row["cohort_id"] is None:
                    raise InputError(f"{seed}.csv: a row has no cohort_id")
                self.cohorts.setdefault(row["cohort_id"], Definition()).rows[seed].append(row)

    def save(self) -> None:
        """Write all three before replacing any, so that a full disk loses nothing."""
        drafts = {seed: self.folder / f"{seed}.draft" for seed in _SEEDS}
        with blaming(self.folder):
            for seed, draft in drafts.items():
                rows = (
                    row | {"cohort_id": cohort_id}
                    for cohort_id, definition in sorted(self.cohorts.items())
                    for row in definition.rows[seed]
                )
                write_seed(draft, list(self.types[seed]), rows)
            for draft in drafts.values():
                draft.replace(draft.with_suffix(".csv"))
