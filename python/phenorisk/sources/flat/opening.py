"""A flat table's file as columns in memory, and its people's ids."""

import codecs
import gzip
import zlib
from collections import Counter
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from phenorisk.errors import InputError
from phenorisk.sources.files.typed_table import explained, open_file
from phenorisk.sources.files.values import convert

# The row number that pandas and R write.
_UNNAMED = ("", "unnamed:_0", "__index_level_0__")
_NUMBERS = ("DOUBLE", "BIGINT", "INTEGER", "SMALLINT", "TINYINT")


def read_columns(
    connection: duckdb.DuckDBPyConnection, path: Path, known: list[str], scratch: Path
) -> pa.Table:
    """Numbers stored as such, and all else as text, without the empty rows."""
    if path.suffix.lower() != ".parquet":
        path = _as_utf8(path, scratch / "text.csv")
    try:
        raw = open_file(connection, path, known)
        if raw is None:
            raise InputError("the file is empty")
        named = [each for each in raw.columns if each[0] not in _UNNAMED]
        names = [name for name, _, _ in named]
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise InputError(f"column {twice[0]} occurs twice")
        cells = (
            sql if raw.is_text or type_ in (*_NUMBERS, "FLOAT") else f"{sql}::varchar"
            for _, sql, type_ in named
        )
        with explained():
            query = connection.sql(f"select {', '.join(cells)} from {raw.relation}")
            rows = query.to_arrow_table().rename_columns(names)
    finally:
        (scratch / "text.csv").unlink(missing_ok=True)
    is_filled = np.zeros(len(rows), bool)
    for column in rows.columns:
        if not is_filled.all():
            texts = pc.utf8_trim_whitespace(column.cast(pa.string()))
            is_filled |= pc.not_equal(texts, "").fill_null(False).to_numpy()
    return rows if is_filled.all() else rows.filter(is_filled)


def _as_utf8(path: Path, copy: Path) -> Path:
    """Spreadsheets save UTF-8, UTF-16 with its mark, or Windows-1252."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as file:
            is_wide = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        for encoding in ("utf-16",) if is_wide else ("utf-8-sig", "cp1252"):
            with (
                opener(path, "rt", encoding=encoding) as text,
                copy.open("w", encoding="utf-8", newline="") as target,
            ):
                try:
                    target.writelines("\n" if line.isspace() else line for line in text)
                except UnicodeError:
                    continue
            return copy
    except EOFError, zlib.error:
        raise InputError("the compressed file is damaged or cut short") from None
    raise InputError("it is not text; save the file as CSV UTF-8")


def read_ids(connection: duckdb.DuckDBPyConnection, rows: pa.Table, name: str | None) -> pa.Table:
    """`person_id`, and as `person_source_value` each id that is not written as that number."""
    if name is None:
        numbers = np.arange(len(rows)) + 1
        return pa.table(
            {"person_id": numbers, "person_source_value": pa.nulls(len(rows), pa.string())}
        )
    ids = connection.from_arrow(pa.table({"id": rows[name], "place": np.arange(len(rows))}))
    type_ = str(ids.types[0])
    number = convert("id", type_, "bigint")
    found = ids.select(f"place, {number.value} as number, {number.text}::varchar as text")
    [(n_blank, n_texts, n_totals, n_rounded)] = found.aggregate(rf"""
        count_if(text is null), count_if(number is null),
        count(*) filter (regexp_full_match(text, '(?i)(grand |sub)?totals?:?|sum|mean|average')),
        count(*) filter (
            number is null and ({type_ != "VARCHAR"} or regexp_full_match(text, '\d[.,]\d+[eE]\+\d+'))
        )
    """).fetchall()
    if n_blank:
        raise InputError(f"a row has no {name}; the table needs one row for each person")
    if n_totals:
        raise InputError("a row holds totals; the table needs one row for each person")
    if n_rounded:
        raise InputError(f"column {name} has an id that has lost digits; save the ids as text")
    person_id = "(md5_number(text) & 9223372036854775807)::bigint" if n_texts else "number"
    source = f"nullif(text, ({person_id})::varchar)" if type_ == "VARCHAR" else "null::varchar"
    people = found.order("place").select(
        f"{person_id} as person_id, {source} as person_source_value"
    )
    table = people.to_arrow_table()
    if pc.count_distinct(table["person_id"]).as_py() < len(rows):
        raise InputError(f"a {name} occurs twice; the table needs one row for each person")
    return table
