"""`PHENORISK_SCREENING`: a table with `person_id`, `diabetes` and any predictor columns."""

import json
from pathlib import Path

import duckdb

from phenorisk.errors import InputError, blaming
from phenorisk.sources import identifiers
from phenorisk.sources.cache import Cache, fingerprint
from phenorisk.sources.files.typed_table import RawTable, TypedTable, explained, open_file
from phenorisk.sources.files.values import BLANKS, convert
from phenorisk.sql import file_literal, identifier, literal

DATABASE_ID = "screening"
MAX_FEATURES = 500
MAX_LEVELS = 50
_VALUES_JUDGED = 5000
_KEYS = {"person_id": "bigint", "diabetes": "boolean"}
_NO_PATIENTS = "select null::bigint as person_id, null::boolean as diabetes where false"
_NO_VALUES = "select null::bigint as person_id, '' as feature_id, null::double as value, '' as level where false"


def mount_flat_table(
    connection: duckdb.DuckDBPyConnection, path: Path | None, cache: Cache
) -> None:
    """Adds its patients, its features, and its known values in long form, to the `cdm` catalog."""
    patients, values = _NO_PATIENTS, [_NO_VALUES]
    kinds: dict[str, str] = {}
    left_out: dict[str, str] = {}
    if path:
        rows, kinds, left_out = parsed_flat_table(connection, path, cache)
        table = f"read_parquet({file_literal(rows)}, hive_partitioning = false)"
        patients = f"select person_id, diabetes from {table}"
        for name, kind in kinds.items():
            cells = (
                f"null, lower({identifier(name)})"
                if kind == "category"
                else f"{identifier(name)}::double, null"
            )
            values.append(
                f"select person_id, {literal(name)}, {cells} from {table} where {identifier(name)} is not null"
            )
    connection.execute(f"create or replace view cdm.screening_patients as {patients}")
    connection.execute(
        f"create or replace view cdm.screening_values as {' union all '.join(values)}"
    )
    connection.execute(
        "create or replace table cdm.screening_columns as "
        "select unnest(?::varchar[]) as feature_id, unnest(?::varchar[]) as kind, "
        "unnest(?::varchar[]) as left_out_because",
        [[*kinds, *left_out], list(kinds.values()), [*[None] * len(kinds), *left_out.values()]],
    )


def parsed_flat_table(
    connection: duckdb.DuckDBPyConnection, path: Path, cache: Cache
) -> tuple[Path, dict[str, str], dict[str, str]]:
    """Its checked rows as Parquet, the kind of each predictor column, and why others are left out."""
    code = [each.read_bytes() for each in (Path(__file__), *identifiers.SOURCES)]
    with blaming(f"Screening table {path}"):
        folder = cache.get(
            ("flat", fingerprint(path), code), lambda to: _parse(connection, path, to)
        )
    kinds, left_out = json.loads((folder / "columns.json").read_text())
    return folder / "rows.parquet", kinds, left_out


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
    rows = folder / "rows.parquet"
    with typed.reading(private=True):
        connection.execute(f"copy ({typed.query}) to {literal(rows)} (format parquet)")
    table = f"read_parquet({file_literal(rows)}, hive_partitioning = false)"
    [(n_rows, n_ids, n_distinct)] = connection.sql(
        f"select count(*), count(person_id), count(distinct person_id) from {table}"
    ).fetchall()
    if n_distinct < n_rows or not n_rows:
        fault = (
            "it has no rows"
            if not n_rows
            else "a row has no person_id"
            if n_ids < n_rows
            else "a person_id occurs twice"
        )
        raise InputError(f"{fault}; the table needs one row for each person")
    kinds = {name: _kind(connection, table, name, typed.types[name]) for name in names}
    (folder / "columns.json").write_text(json.dumps([kinds, left_out]))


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
    with explained():
        [found] = connection.sql(
            f"select {samples} from (select hash({person_id}) as draw, {cells} from {raw.relation})"
        ).fetchall()
    reasons = {
        name: identifiers.why_identifying(
            name, [each for each in values or [] if each not in BLANKS]
        )
        for (name, _), values in zip(columns, found, strict=True)
    }
    return {name: reason for name, reason in reasons.items() if reason}


def _types(
    connection: duckdb.DuckDBPyConnection, raw: RawTable, names: list[str]
) -> dict[str, str]:
    """A column of mostly numbers is numeric, so that a stray word in it is an error, not a category."""
    columns = [
        (name, sql)
        for name, sql, type_ in raw.columns
        if (name in names and type_ in ("VARCHAR", "BOOLEAN"))
        or (name in names and type_.startswith("ENUM"))
    ]
    tests = [
        f"avg(case when {text} is not null then regexp_matches({text}, '{identifiers.NUMBER_LIKE}')::int end), "
        f"bool_and(case when {text} is not null then try_cast({text} as boolean) is not null end)"
        for text in (convert(sql, "VARCHAR", "varchar").text for _, sql in columns)
    ]
    with explained():
        [(_, *found)] = connection.sql(
            f"select {', '.join(['1', *tests])} from (from {raw.relation} limit 20000) limit 1"
        ).fetchall() or [(1,)]
    types = dict.fromkeys(names, "double")
    for (name, _), numeric, is_boolean in zip(columns, found[::2], found[1::2], strict=True):
        if numeric is not None and numeric < 1 and (is_boolean or numeric <= 0.5):
            types[name] = "boolean" if is_boolean else "varchar"
    return types


def _kind(connection: duckdb.DuckDBPyConnection, table: str, name: str, type_: str) -> str:
    column = identifier(name)
    if type_ != "varchar":
        others = (
            connection.sql(f"from {table} where {column}::double not in (0, 1) limit 1")
            .select("1")
            .fetchall()
        )
        return "number" if others else "flag"
    [(n_levels,)] = connection.sql(
        f"select count(distinct lower({column})) from {table}"
    ).fetchall()
    if n_levels > MAX_LEVELS:
        raise InputError(
            f"column {name} has over {MAX_LEVELS} different texts; group them, or remove it"
        )
    return "category"
