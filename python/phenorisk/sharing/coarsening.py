"""The shared form of each table.

Every count becomes a multiple of the minimum cell size, so sums and differences of counts are too,
and every rate is worked out again from those. The same count is rounded alike in every table.
"""

import json
from collections.abc import Iterator
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from phenorisk.engines.access import Session
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.rounding import is_small, round_count, round_part
from phenorisk.schemas import schema
from phenorisk.sharing.declarations import COUNTS, DERIVED, Declaration, Rule
from phenorisk.sql import identifier

NOTE = "sharing_note"
_LEFT_OUT = schema(text="table_name reason", count="rows_left_out")
_DIGITS = 3


def coarsen(
    tables: dict[str, pa.Table], declared: dict[str, Declaration], min_cell: int
) -> tuple[dict[str, pa.Table], pa.Table]:
    """The shared tables, and why any of their rows are left out. A lookup reads earlier tables."""
    for name, table in tables.items():
        declared[name].check(name, table.column_names)
    shared, left_out = {}, []
    with duckdb.connect() as connection:
        for name, exact in tables.items():
            table = _Table(connection, exact, declared[name], min_cell)
            rows, is_kept = table.coarsened(), np.ones(len(exact), bool)
            for is_out, reason in table.left_out():
                if count := int((is_out & is_kept).sum()):
                    left_out.append({"table_name": name, "reason": reason, "rows_left_out": count})
                is_kept &= ~is_out
            # The order of the exact figures must not show.
            shared[name] = connection.from_arrow(rows.filter(is_kept)).order("all").to_arrow_table()
            connection.register(name, shared[name])
    return shared, pa.Table.from_pylist(left_out, _LEFT_OUT)


class _Table:
    def __init__(
        self, connection: Session, exact: pa.Table, declared: Declaration, min_cell: int
    ) -> None:
        self.connection, self.exact = connection, exact
        self.declared, self.min_cell = declared, min_cell
        kept = [name for name in exact.column_names if name not in declared.of_kind("site_only")]
        self.columns: dict[str, Any] = {name: exact[name] for name in kept}
        self.notes = np.full(len(exact), None, object)
        self.too_few = f"fewer than {min_cell} cases or non-cases"
        self.in_small_group = np.zeros(len(exact), bool)
        self.is_shield, self.is_hidden = np.zeros((2, len(exact)), bool)
        if "group" in declared.table:
            self._find_small_groups(*declared.table["group"])

    def coarsened(self) -> pa.Table:
        counts = self.declared.of_kind(*COUNTS)
        places = {name: ("part_of" in rule, _is_guarded(rule)) for name, rule in counts.items()}
        for name in sorted(counts, key=places.__getitem__):
            self._put(name, self._count(name, counts[name]))
        self._take_coarse_figures()
        for name, rule in self.declared.of_kind("statistic").items():
            self._statistic(name, rule)
        for name, rule in self.declared.of_kind(*DERIVED).items():
            values = self._numbers(rule["sql"], self._shared())
            self._put(name, values, self._lacks_cell(name, rule))
        self._explain()
        return self._shared()

    def left_out(self) -> Iterator[tuple[Booleans, str]]:
        if rule := self.declared.table.get("leave_out"):
            yield self._numbers(rule["when"]) > 0, rule["because"]
        if self.declared.table.get("is_curve"):
            yield self.in_small_group, f"the curve's group has {self.too_few}"

    def _shared(self) -> pa.Table:
        return pa.table(self.columns)

    def _numbers(self, sql: object, table: pa.Table | None = None) -> Floats:
        """An expression for each row, exact unless `table` is given. NaN is null."""
        rows = self.exact if table is None else table
        if isinstance(sql, int):
            return np.full(len(rows), float(sql))
        if sql in rows.column_names:
            return np.asarray(pc.cast(rows[sql], pa.float64()).to_numpy())
        self.connection.register(
            "rows_in_order", rows.append_column("place", [np.arange(len(rows))])
        )
        sql = str(sql).replace("$rounding", str(self.min_cell - 1))
        query = f"select ({sql})::double from rows_in_order as own order by place"
        return np.asarray(self.connection.sql(query).to_arrow_table()[0].to_numpy())

    def _put(self, name: str, values: Floats, is_withheld: Booleans | None = None) -> None:
        is_blank = np.isnan(values) if is_withheld is None else np.isnan(values) | is_withheld
        self.columns[name] = pa.array(values, mask=is_blank).cast(self.exact[name].type)

    def _note(self, rows: Booleans, text: str) -> None:
        at = np.flatnonzero(rows)
        self.notes[at[~self.notes[at].astype(bool)]] = text

    def _find_small_groups(self, people: str, cases: str) -> None:
        counts = np.column_stack([self._numbers(cases), self._numbers(f"{people} - {cases}")])
        self.in_small_group |= is_small(counts, self.min_cell).any(axis=1)
        if family := self.declared.table.get("family"):
            keys = (family, f"{family}, {self.declared.table['member']}")
            families, members = (
                self._numbers(f"dense_rank() over (order by {each})") for each in keys
            )
            _, firsts, member = np.unique(members, return_index=True, return_inverse=True)
            roles = np.zeros((len(firsts), 2), bool)
            for own in np.split(
                np.arange(len(firsts)), np.flatnonzero(np.diff(families[firsts])) + 1
            ):
                roles[own] = _protectors(counts[firsts[own]], self.min_cell)
            self.is_shield, self.is_hidden = roles[member].T
            self._note(self.is_hidden, f"withheld: it or another group has {self.too_few}")
        self._note(self.in_small_group, f"withheld: {self.too_few}")
        self.in_small_group |= self.is_hidden

    def _count(self, name: str, rule: Rule) -> Floats:
        """Groups that add up to a whole are rounded as a running total, so they still add up."""
        own = self._numbers(name)
        running = own
        if rule["shared_as"] == "member_count":
            family, member = self.declared.table["family"], self.declared.table["member"]
            # A member's count is repeated on each of its rows. The small ones go first.
            firsts = self._numbers(f"row_number() over (partition by {family}, {member}) = 1")
            running = self._numbers(
                f"sum({name} * is_first) over (partition by {family} order by {name}, {member})",
                self.exact.append_column("is_first", [firsts]),
            )
        elif "series" in rule:
            running = self._numbers(
                f"sum({name}) over (partition by {rule['series']} order by {rule['order']})"
            )
        scale: Floats | float = 1
        is_withheld = is_small(own, self.min_cell)
        if whole := rule.get("part_of"):
            # A part keeps its share of the rounded whole, so that its rate stays close.
            scale = self._numbers(whole, self._shared()) / np.maximum(self._numbers(whole), 1)
            is_withheld = self.in_small_group
        elif rule["shared_as"] == "member_count":
            is_withheld = (self.in_small_group & is_withheld) | self.is_hidden
        if "blank_with" in rule:
            is_withheld = is_withheld | np.isnan(self._numbers(rule["blank_with"], self._shared()))
        self._note(is_withheld, f"withheld: a count under {self.min_cell}")
        last, first = (
            round_count(each * scale, self.min_cell) for each in (running, running - own)
        )
        if "weight" in rule:
            total = self._numbers(whole, self._shared())
            last = round_part(own * scale, total, self.min_cell, self._numbers(rule["weight"]))
        most = self._numbers(rule["at_most"], self._shared()) if "at_most" in rule else np.nan
        rounded = np.where(last - first > most, most, last - first)
        return np.where(is_withheld | self._lacks_cell(name, rule), np.nan, rounded)

    def _lacks_cell(self, name: str, rule: Rule) -> Booleans:
        """Rounding a cell of a few people could turn a ratio upside down."""
        lacks = np.zeros(len(self.exact), bool)
        for cell in rule.get("needs_many", ()) if self.min_cell > 1 else ():
            lacks |= ~(self._numbers(cell, self._shared()) > self.min_cell)
        is_lost = lacks & ~np.isnan(self._numbers(name))
        self._note(is_lost, "withheld: too few people to give it from rounded counts")
        return lacks

    def _take_coarse_figures(self) -> None:
        if "coarse_figures" not in self.exact.column_names:
            return
        has_coarse = self.exact["coarse_figures"].is_valid().to_numpy()
        coarse = [json.loads(each) for each in self.exact["coarse_figures"].drop_null().to_pylist()]
        for name in self.declared.of_kind("statistic", "reason"):
            own = self.exact[name].combine_chunks()
            others = [
                row.get(name, each)
                for row, each in zip(coarse, own.filter(has_coarse).to_pylist(), strict=True)
            ]
            self.columns[name] = pc.replace_with_mask(
                own, pa.array(has_coarse), pa.array(others, own.type)
            )

    def _statistic(self, name: str, rule: Rule) -> None:
        is_withheld = self.in_small_group | (
            self.is_shield & ~(self._numbers(rule.get("gives_no_count", False)) > 0)
        )
        if not pa.types.is_floating(self.exact[name].type):
            self.columns[name] = pc.if_else(is_withheld, None, self.columns[name])
            return
        digits = self._numbers(rule.get("digits", _DIGITS)).astype(int)
        exact = self._numbers(identifier(name), self._shared())
        values = np.array(
            [
                float(f"{each:.{count}g}")
                for each, count in zip(exact.tolist(), digits.tolist(), strict=True)
            ]
        )
        if other := rule.get("except"):
            is_other = self._numbers(other["when"]) > 0
            values = np.where(is_other, self._numbers(other["sql"], self._shared()), values)
            is_withheld &= ~is_other | self.in_small_group
        self._note(is_withheld, "withheld: it would give away a smaller group's count")
        self._put(name, values, is_withheld)

    def _explain(self) -> None:
        is_withheld = self.notes.astype(bool)
        notes = pa.array(self.notes, pa.string())
        for name, rule in self.declared.of_kind("status", "reason").items():
            says_nothing = rule["shared_as"] == "reason" or self._numbers(f"{name} = 'ok'") > 0
            has_no_figure = is_withheld if rule["shared_as"] == "reason" else self.in_small_group
            self.columns[name] = pc.if_else(has_no_figure & says_nothing, notes, self.columns[name])
        if "coarse_figures" in self.exact.column_names:
            is_coarse = self.exact["coarse_figures"].is_valid().to_numpy()
            self._note(is_coarse, "figures are from rounded counts")
        if self.declared.of_kind(*COUNTS):
            self.columns[NOTE] = pa.array(self.notes, pa.string())


def _protectors(counts: Floats, min_cell: int) -> Booleans:
    """From a family's cases and non-cases: which groups shield its small ones, and which must hide.

    A Brier score or the like gives a group's exact count, and the whole less the other groups would
    give a small one's. So more groups withhold such figures, from the one with fewest people, until
    what is left could be shared out in many ways. If it never could, they withhold everything, and
    do not say which of them is small.
    """
    is_short = is_small(counts, min_cell)
    in_pool = np.asarray(is_short.any(axis=1))
    others = [
        at for at in np.argsort(counts.sum(axis=1), kind="stable") if counts[at].min() >= min_cell
    ]

    def is_tight() -> bool:
        room = counts[in_pool].sum(axis=0) - min_cell * (counts[in_pool] > 0).sum(axis=0)
        has_shield = (in_pool & ~is_short.any(axis=1)).any()
        return bool((is_short.any(axis=0) & (room < 0)).any() or not has_shield)

    while is_short.any() and others and is_tight():
        in_pool[others.pop(0)] = True
    is_shield = in_pool & ~is_short.any(axis=1)
    return np.column_stack([is_shield, in_pool & is_tight()])


def _is_guarded(rule: Rule) -> bool:
    return "at_most" in rule or "needs_many" in rule
