"""Small counts, and blanking the cells of shared rows.

A count is small from 1 up to under the minimum. So is the rest of its group: 2 non-cases are as
telling as 2 cases.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]
Tables = dict[str, list[Row]]

SUPPRESSED = "suppressed: too few people"


@dataclass
class Cells:
    tables: Tables
    min_cell: int

    def is_small(self, *counts: float | None) -> bool:
        return any(count is not None and 0 < round(count) < self.min_cell for count in counts)

    def has_small(self, people: float | None, cases: float | None) -> bool:
        return (
            people is not None
            and cases is not None
            and self.is_small(people, cases, people - cases)
        )


def blank(row: Row, columns: Iterable[str]) -> None:
    row.update(dict.fromkeys(set(columns) & set(row)))


def blank_figures(row: Row, *kept: str) -> None:
    """Every number in the row but those named."""
    blank(
        row,
        [name for name, value in row.items() if type(value) in (int, float) and name not in kept],
    )
    if row.get("status") == "ok":
        row["status"] = SUPPRESSED


def key_of(row: Row, names: Iterable[str]) -> tuple[Any, ...]:
    return tuple(row.get(name) for name in names)


def grouped(rows: Iterable[Row], key: Callable[[Row], Any]) -> Iterable[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups.values()
