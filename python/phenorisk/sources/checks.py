"""What every engine asks of a CDM table before any model runs."""

from collections.abc import Callable, Collection, Sized

from phenorisk.errors import InputError
from phenorisk.sources.contract import Table


def check_columns(table: Table, names: Collection[str]) -> None:
    if missing := [name for name in table.required_columns if name not in names]:
        raise InputError(f"required column {missing[0]} is missing")


def check_not_blank(table: Table, blank: Collection[str]) -> None:
    if empty := [name for name in table.required_columns if name in blank]:
        raise InputError(f"required column {empty[0]} is blank in every row")


def check_filled(table: Table, parts: Sized, has_row: Callable[[str], bool]) -> None:
    """`has_row` says whether any row of the parts meets a SQL condition."""
    if not table.is_required:
        return
    advice = "; set PHENORISK_VOCABULARY to a full vocabulary" if table.is_vocabulary else ""
    if not parts:
        raise InputError(f"required table {table.name} is missing{advice}")
    if table.name != "concept_ancestor":
        if not has_row("true"):
            raise InputError(f"required table {table.name} has no rows{advice}")
    elif not has_row("ancestor_concept_id != descendant_concept_id"):
        raise InputError(
            f"concept_ancestor holds no concept hierarchy, so cohorts would miss people{advice}"
        )
