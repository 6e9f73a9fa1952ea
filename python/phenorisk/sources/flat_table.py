"""`PHENORISK_SCREENING`: a table with `person_id`, `diabetes` and any predictor columns."""

import json
from functools import partial
from pathlib import Path

import duckdb
import pyarrow as pa

from phenorisk.errors import InputError, blaming
from phenorisk.schemas import schema
from phenorisk.sources import identifiers
from phenorisk.sources.cache import Cache, fingerprint
from phenorisk.sources.files.typed_table import RawTable, TypedTable, open_file, query_rows
from phenorisk.sources.files.values import BLANKS, convert
from phenorisk.sql import identifier, literal, parquet, store

MAX_FEATURES = 500
MAX_LEVELS = 50
_VALUES_JUDGED = 5000
_KEYS = {"person_id": "bigint", "diabetes": "boolean"}
_COLUMNS = schema(text="feature_id kind left_out_because")
_NO_PATIENTS = "select null::bigint as person_id, null::boolean as diabetes where false"
_NO_VALUES = "select null::bigint as person_id, '' as feature_id, null::double as value, '' as level where false"


def mount_flat_table(
    connection: duckdb.DuckDBPyConnection, path: Path | None, cache: Cache
) -> None:
    """Adds its patients, its features, and its known values in long form, to the `cdm` catalog."""
    patients, values = _NO_PATIENTS, [_NO_VALUES]
    columns: list[dict[str, str]] = []
    if path:
        folder = parsed_flat_table(connection, path, cache)
        columns = json.loads((folder / "columns.json").read_text())
        table = parquet(folder / "rows.parquet")
        patients = f"select person_id, diabetes from {table}"
        for name, kind in (each.values() for each in columns if "kind" in each):
            column = identifier(name)
            cells = f"null, lower({column})" if kind == "category" else f"{column}::double, null"
            values.append(
                f"select person_id, {literal(name)}, {cells} from {table} where {column} is not null"
            )
    connection.execute(f"create or replace view cdm.screening_patients as {patients}")
    connection.execute(
        f"create or replace view cdm.screening_values as {' union all '.join(values)}"
    )
    store(connection, "screening_columns", pa.Table.from_pylist(columns, _COLUMNS))


def parsed_flat_table(connection: duckdb.DuckDBPyConnection, path: Path, cache: Cache) -> Path:
    """A folder with its checked rows, and each column's kind or why it is left out."""
    code = [each.read_bytes() for each in (Path(__file__), *identifiers.SOURCES)]
    with blaming(f"Screening table {path}"):
        return cache.get(("flat", fingerprint(path), code), partial(_parse, connection, path))


def _parse(connection: duckdb.DuckDBPyConnection, path: Path, folder: Path) -> None:
    raw = open_file(connection, path, _KEYS)
    if raw is None:
        raise InputError("the file is empty")
    if missing := [name for name in _KEYS if name not in raw.names]:
        raise InputError(f"required column {missing[0]} is missing")
    # A column with no name is the row number that pandas and R write.
    names = [
        name for name in raw.names if name not in ("", "unnamed:_0", "__index_level_0__", *_KEYS)
    ]
    if not 0 < len(names) <= MAX_FEATURES:
        raise InputError(
            f"it has {len(names)} predictor columns, and needs from 1 to {MAX_FEATURES}"
        )
    left_out = _identifying(connection, raw, names)
    names = [name for name in names if name not in left_out]
    typed = TypedTable(connection, raw, _KEYS | _types(connection, raw, names))
    folder.mkdir()
    typed.save(folder / "rows.parquet", private=True)
    table = parquet(folder / "rows.parquet")
    counts = f"select count(*), count(person_id), count(distinct person_id) from {table}"
    [(n_rows, n_ids, n_distinct)] = query_rows(connection, counts)
    for is_faulty, fault in (
        (not n_rows, "it has no rows"),
        (n_ids < n_rows, "a row has no person_id"),
        (n_distinct < n_rows, "a person_id occurs twice"),
    ):
        if is_faulty:
            raise InputError(f"{fault}; the table needs one row for each person")
    columns = [
        {"feature_id": name, "kind": _kind(connection, table, name, typed.types[name])}
        for name in names
    ]
    columns += [{"feature_id": name, "left_out_because": why} for name, why in left_out.items()]
    (folder / "columns.json").write_text(json.dumps(columns))


def _identifying(
    connection: duckdb.DuckDBPyConnection, raw: RawTable, names: list[str]
) -> dict[str, str]:
    """Judged before any value is parsed, on a sample from the whole file that row order does not change."""
    person_id = next(sql for name, sql, _ in raw.columns if name == "person_id")
    columns = [
        (name, convert(sql, type_, "varchar").text if type_ == "VARCHAR" else sql)
        for name, sql, type_ in raw.columns
        if name in names
    ]
    cells = ", ".join(f"{sql} as v{at}" for at, (_, sql) in enumerate(columns))
    samples = ", ".join(
        f"min_by(v{at}, case when v{at} is not null then draw end, {_VALUES_JUDGED})::varchar[]"
        for at in range(len(columns))
    )
    drawn = f"select hash({person_id}) as draw, {cells} from {raw.relation}"
    [found] = query_rows(connection, f"select {samples} from ({drawn})")
    filled = ([each for each in values or [] if each not in BLANKS] for values in found)
    return {
        name: reason
        for (name, _), values in zip(columns, filled, strict=True)
        if (reason := identifiers.why_identifying(name, values))
    }


def _types(
    connection: duckdb.DuckDBPyConnection, raw: RawTable, names: list[str]
) -> dict[str, str]:
    """A column of mostly numbers is numeric, so that a stray word in it is an error, not a category."""
    columns = [
        (name, sql)
        for name, sql, type_ in raw.columns
        if name in names and (type_ in ("VARCHAR", "BOOLEAN") or type_.startswith("ENUM"))
    ]
    tests = [
        f"avg(case when {text} is not null then regexp_matches({text}, '{identifiers.NUMBER_LIKE}')::int end), "
        f"bool_and(case when {text} is not null then try_cast({text} as boolean) is not null end)"
        for text in (convert(sql, "VARCHAR", "varchar").text for _, sql in columns)
    ]
    query = f"select {', '.join(['count(*)', *tests])} from (from {raw.relation} limit 20000)"
    [(_, *found)] = query_rows(connection, query)
    types = dict.fromkeys(names, "double")
    for (name, _), numeric, is_boolean in zip(columns, found[::2], found[1::2], strict=True):
        if numeric is not None and numeric < 1 and (is_boolean or numeric <= 0.5):
            types[name] = "boolean" if is_boolean else "varchar"
    return types


def _kind(connection: duckdb.DuckDBPyConnection, table: str, name: str, type_: str) -> str:
    column = identifier(name)
    if type_ != "varchar":
        others = f"select 1 from {table} where {column}::double not in (0, 1) limit 1"
        return "number" if query_rows(connection, others) else "flag"
    [(n_levels,)] = query_rows(connection, f"select count(distinct lower({column})) from {table}")
    if n_levels > MAX_LEVELS:
        raise InputError(
            f"column {name} has over {MAX_LEVELS} different texts; group them, or remove it"
        )
    return "category"
