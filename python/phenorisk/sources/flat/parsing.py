"""Checking a flat table, and writing it in long form, one column at a time."""

from difflib import get_close_matches
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from phenorisk.errors import InputError
from phenorisk.model_files.format import SCREENING_TASK
from phenorisk.numerics.arrays import Booleans, Floats, Integers
from phenorisk.schemas import Row, schema
from phenorisk.sources.flat.cells import COMPETING, Cells
from phenorisk.sources.flat.copies import Copies
from phenorisk.sources.flat.entries import SCREENING_ID, FlatTable
from phenorisk.sources.flat.opening import read_columns, read_ids
from phenorisk.sources.identifiers import names_the_patient, why_identifying

MAX_PREDICTORS = 5000
_VALUES_JUDGED = 5000
SCHEMAS = {
    "flat_tasks": schema(text="database_id task_id task_name", number="horizon", count="site_rows"),
    "flat_columns": schema(text="database_id feature_id kind left_out_because"),
    "flat_outcomes": schema(
        text="database_id task_id person_source_value",
        count="person_id original_id",
        number="follow_up",
        flag="has_event has_competing_event",
    ),
    "flat_values": schema(
        text="database_id feature_id", count="person_id", number="value", level=pa.string()
    ),
}


def parse(connection: duckdb.DuckDBPyConnection, name: str, table: FlatTable, folder: Path) -> None:
    """Writes a Parquet file for each of `SCHEMAS`."""
    folder.mkdir()
    rows = read_columns(connection, table.path, [*table.outcomes, table.id or "person_id"], folder)
    id_column = table.id or ("person_id" if "person_id" in rows.column_names else None)
    predictors = _predictors(table, rows.column_names, id_column)
    if not len(rows):
        raise InputError("it has no rows")
    people = read_ids(connection, rows, id_column)
    people = people.append_column("database_id", _databases(name, table.site, rows))
    _refuse_repeated_people(rows, people["database_id"])
    ids = {each: each if name == SCREENING_ID else _feature_id(each) for each in predictors}
    if len(set(ids.values())) < len(ids):
        raise InputError("two columns' names differ only by a colon or an underscore; rename one")
    kinds = dict(table.kinds)
    new = [each for each in predictors if ids[each] not in kinds]
    left_out = _identifying(rows, new, people["person_id"].to_numpy())
    used = [each for each in predictors if each not in left_out]
    # One for the whole table, so that 1.250 is never read beside 1,25.
    heads = (Cells(each, rows[each][:20_000]) for each in filter(None, (*used, table.time)))
    mark = "," if any(each.has_decimal_comma for each in heads) else "."

    columns = [{"feature_id": ids[each], "left_out_because": why} for each, why in left_out.items()]
    copies = Copies(len(rows))
    with pq.ParquetWriter(folder / "flat_values", SCHEMAS["flat_values"]) as writer:
        for each in used:
            column = Cells(each, rows[each]).predictor(mark, kinds.get(ids[each]))
            columns.append({"feature_id": ids[each], "kind": column.kind})
            copies.add(column.values)
            is_known = ~np.isnan(column.values)
            known = column.values[is_known]
            cells: Row = {"feature_id": pa.repeat(ids[each], len(known))}
            if column.kind == "category":
                cells["level"] = column.levels.take(known.astype(int))
            else:
                cells["value"] = known
            writer.write(_beside(people.filter(is_known), cells, "flat_values"))
    originals = copies.originals(people["person_id"].to_numpy())
    people = people.append_column("original_id", [originals])

    tasks, outcomes = [], []
    for each in table.outcomes:
        task_id = SCREENING_TASK if name == SCREENING_ID else each
        words = f"{each} by {table.time} {table.horizon:g}" if table.time else each
        tasks.append({"task_id": task_id, "task_name": words, "horizon": table.horizon})
        events = Cells(each, rows[each]).outcomes(table.competing)
        cells = {
            "task_id": pa.repeat(task_id, len(rows)),
            "has_event": pa.array(events == 1, mask=np.isnan(events)),
            "has_competing_event": events == COMPETING,
        }
        if table.time:
            times = _times(Cells(table.time, rows[table.time]), mark, ~np.isnan(events))
            cells["follow_up"] = pa.array(times, mask=np.isnan(events))
        outcomes.append(_beside(people, cells, "flat_outcomes"))
    pq.write_table(pa.concat_tables(outcomes), folder / "flat_outcomes")
    databases = [
        {"database_id": each["values"], "site_rows": each["counts"] if table.site else None}
        for each in pc.value_counts(people["database_id"]).to_pylist()
    ]
    for part, listed in (("flat_tasks", tasks), ("flat_columns", columns)):
        everywhere = [row | each for each in databases for row in listed]
        pq.write_table(pa.Table.from_pylist(everywhere, SCHEMAS[part]), folder / part)


def _predictors(table: FlatTable, names: list[str], id_column: str | None) -> list[str]:
    roles = [*table.outcomes, *filter(None, (id_column, table.time, table.site))]
    present = set(names)
    for each in (*roles, *table.predictors, *table.exclude):
        if each not in present:
            hint = "".join(f"; is it {near}?" for near in get_close_matches(each, names, 1))
            raise InputError(f"required column {each} is missing{hint}")
    others = {*roles, *table.exclude}
    chosen = [each for each in table.predictors or names if each not in others]
    if not 0 < len(chosen) <= MAX_PREDICTORS:
        raise InputError(
            f"it has {len(chosen)} predictor columns, and needs from 1 to {MAX_PREDICTORS}"
        )
    return chosen


def _refuse_repeated_people(rows: pa.Table, databases: pa.ChunkedArray) -> None:
    """A model would know its test people from training. Sites may number their people alike."""
    sites = databases.combine_chunks().dictionary_encode().indices.to_numpy()
    for name in filter(names_the_patient, rows.column_names):
        at = Cells(name, rows[name]).at
        _, sizes = np.unique(np.c_[sites, at][at >= 0], axis=0, return_counts=True)
        # One value that many share stands for an unknown id.
        if np.sum(sizes > 1) > max(2, len(sizes) / 100):
            raise InputError(
                f"values of {name} repeat, and the table needs one row for each person; keep one "
                "of each person's rows, or rename the column if it is not the patient's id"
            )


def _feature_id(name: str) -> str:
    """A model has an `intercept` of its own, and a colon parts a column's name from its level."""
    return "intercept_" if name == "intercept" else name.replace(":", "_")


def _databases(name: str, site: str | None, rows: pa.Table) -> Any:
    if site is None:
        return pa.repeat(name, len(rows))
    cells = Cells(site, rows[site])
    if (cells.at < 0).any():
        raise InputError(f"column {site}, data row {cells.at.argmin() + 1}: the site is blank")
    return pa.array([f"{name}_{each}" for each in cells.category().levels.to_pylist()]).take(
        cells.at
    )


def _identifying(rows: pa.Table, names: list[str], person_ids: Integers) -> dict[str, str]:
    """Judged before any value is parsed, on a sample from the whole file that row order does not change."""
    drawn = np.argsort(person_ids.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15))
    reasons = {}
    for name in names:
        sample = Cells(name, rows[name]).written.take(drawn).drop_null()[:_VALUES_JUDGED]
        if reason := why_identifying(name, sample.to_pylist()):
            reasons[name] = reason
    return reasons


def _times(cells: Cells, mark: str, has_label: Booleans) -> Floats:
    times = cells.numbers(mark)
    if (is_faulty := has_label & ~(times >= 0)).any():
        raise InputError(
            f"column {cells.name}, data row {is_faulty.argmax() + 1}: "
            "a row with an outcome needs a time of 0 or more"
        )
    return times


def _beside(people: pa.Table, cells: Row, part: str) -> pa.Table:
    known = dict(zip(people.column_names, people.columns, strict=True)) | cells
    columns = {
        each.name: known.get(each.name, pa.nulls(len(people), each.type)) for each in SCHEMAS[part]
    }
    return pa.table(columns).cast(SCHEMAS[part])
