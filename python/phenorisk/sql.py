"""Users' text, paths and rows as parts of DuckDB SQL."""

import glob
from pathlib import Path

import duckdb
import pyarrow as pa


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def file_literal(path: Path) -> str:
    """A path for DuckDB's readers, which would otherwise take `[`, `*` and `?` as patterns."""
    return literal(glob.escape(str(path)))


def parquet(path: Path) -> str:
    return f"read_parquet({file_literal(path)}, hive_partitioning = false)"


def store(connection: duckdb.DuckDBPyConnection, name: str, rows: pa.Table) -> None:
    """As a table of the `cdm` catalog."""
    connection.register("new_rows", rows)
    connection.execute(f"create or replace table cdm.{identifier(name)} as from new_rows")
    connection.unregister("new_rows")


def save_parquet(rows: duckdb.DuckDBPyRelation, path: Path) -> None:
    rows.to_parquet(str(path))
