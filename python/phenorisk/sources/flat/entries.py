"""A `table:` entry of `databases.yml`."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from phenorisk.errors import InputError
from phenorisk.sources.files.delimited import column_key

SCREENING_ID = "screening"
SCREENING_LABEL = ("diabetes",)
_LISTS = ("outcomes", "predictors", "exclude")
_NAMES = ("id", "time", "site")
_KEYS = ("table", *_LISTS, *_NAMES, "horizon", "competing", "synthetic")


@dataclass(frozen=True)
class FlatTable:
    """The fields after `path` are the entry's keys. With only a path, it is the screening table."""

    path: Path
    outcomes: tuple[str, ...] = SCREENING_LABEL
    predictors: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    id: str | None = None
    time: str | None = None
    site: str | None = None
    horizon: float | None = None
    competing: str | None = None
    synthetic: bool = False
    # Not a key: what saved models take each column for, so that no row's risk depends on the others.
    kinds: tuple[tuple[str, str], ...] = ()


def flat_table(name: str, path: Path, entry: dict[str, Any]) -> FlatTable:
    if unknown := [key for key in entry if key not in _KEYS]:
        raise InputError(f"unknown key `{unknown[0]}`; a table's keys are {', '.join(_KEYS)}")
    if name != SCREENING_ID and "outcomes" not in entry:
        raise InputError("name the columns to predict, as in `outcomes: [died]`")
    values = {key: _value(key, value) for key, value in entry.items() if key != "table"}
    table = FlatTable(path, **values)
    if name == SCREENING_ID and (table.time or table.site or len(table.outcomes) > 1):
        raise InputError("that name is for diabetes screening: one outcome, no `time`, no `site`")
    if (table.time is None) != (table.horizon is None) or (table.competing and not table.time):
        raise InputError("`time` and `horizon` go together, and `competing` needs both")
    roles = [*table.outcomes, *table.predictors, *filter(None, (table.id, table.time, table.site))]
    if twice := [each for each in roles if roles.count(each) > 1]:
        raise InputError(f"column {twice[0]} is named twice")
    return table


def _value(key: str, value: Any) -> Any:
    if key == "horizon":
        if type(value) not in (int, float) or not 0 < value < math.inf:
            raise InputError("`horizon` must be a number above 0, in the unit of `time`")
        return value
    if key == "synthetic":
        if not isinstance(value, bool):
            raise InputError("`synthetic` must be true or false")
        return value
    if key == "competing":
        if type(value) not in (int, str):
            raise InputError("`competing` must be one value of the outcome, such as 2")
        return str(value).strip().lower()
    names = value if key in _LISTS and isinstance(value, list) else [value]
    if not all(isinstance(each, str) and each.strip() for each in names):
        raise InputError(f"`{key}` must name {'columns' if key in _LISTS else 'a column'}, as text")
    if not names and key != "exclude":
        raise InputError(f"`{key}` is empty")
    return tuple(map(column_key, names)) if key in _LISTS else column_key(value)
