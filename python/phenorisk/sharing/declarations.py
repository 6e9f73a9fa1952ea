"""What a table's YAML says that each of its columns is. docs/sharing.md explains the kinds."""

import re
from dataclasses import dataclass
from typing import Any

from phenorisk.errors import InputError

# These say nothing of any patient, or are safe by how the models are fitted.
AS_THEY_ARE = ("key", "label", "setting", "tally", "threshold", "coefficient", "status", "reason")
COUNTS = ("count", "member_count")
# Worked out again, from what is shared.
DERIVED = ("rate", "smd", "formula", "lookup")
_KINDS = (*AS_THEY_ARE, *COUNTS, *DERIVED, "statistic", "site_only")
_COUNTS_PEOPLE = re.compile("n_(people|outcomes|cases|rows|records|false_alarms)")
_NAMES_A_PERSON = re.compile("(person|subject)_(id|source_value)")

Rule = dict[str, Any]


@dataclass(frozen=True)
class Declaration:
    """`table` is the model's `meta`, and `rules` are its columns' in the order declared."""

    description: str
    table: Rule
    rules: dict[str, Rule]
    relation: str = ""

    def check(self, name: str, columns: list[str]) -> None:
        for column in columns:
            if fault := self._fault(column):
                raise InputError(
                    f"{name}.{column} cannot be shared: {fault}. Nothing is published; "
                    "see 'Sharing a column of your own' in docs/sharing.md"
                )

    def _fault(self, column: str) -> str | None:
        kind = self.rules.get(column, {}).get("shared_as")
        if kind not in _KINDS:
            return f"its YAML must set `shared_as` to one of {', '.join(_KINDS)}"
        if _NAMES_A_PERSON.search(column) and kind != "site_only":
            return "it names a person, so it must be `site_only`"
        if _COUNTS_PEOPLE.match(column) and kind not in (*COUNTS, "formula", "site_only"):
            return "it counts people, so it must be a `count`"
        if kind == "statistic" and "group" not in self.table:
            return "its table must name the `group` of people that it describes"
        return None

    def of_kind(self, *kinds: str) -> dict[str, Rule]:
        return {name: rule for name, rule in self.rules.items() if rule.get("shared_as") in kinds}
