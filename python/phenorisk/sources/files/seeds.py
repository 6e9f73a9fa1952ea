"""Seeds as people and spreadsheets save them."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from phenorisk.errors import InputError, blaming
from phenorisk.sources.files.delimited import read_header, read_typed_rows
from phenorisk.sources.files.typed_table import TypedTable, text_table


def read_seed(path: Path, types: Mapping[str, str]) -> pa.Table:
    """The seed's declared columns. Those it lacks are blank, so older seeds keep loading."""
    with blaming(path.name), duckdb.connect() as connection:
        header = read_header(path, types)
        if header is None:
            raise InputError("the file is empty; it needs at least its header row")
        rows = read_typed_rows(path, header)
        cells = {
            f"c{at}": pa.array([row[at] for row in rows], pa.string())
            for at in range(len(header.names))
        }
        connection.register("cells", pa.table(cells))
        raw = text_table("cells", header.names)
        # A mistyped name would otherwise mean that its column silently takes the default.
        if unknown := [name for name in raw.names if name and name not in types]:
            raise InputError(f"unknown column {unknown[0]}; the columns are {', '.join(types)}")
        table = TypedTable(connection, raw, types)
        with table.reading(private=False):
            return connection.sql(table.query).to_arrow_table()


def write_seed(
    path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], encoding: str = "utf-8"
) -> None:
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # A spreadsheet would run it as a formula.
    return value
