"""The few things that a Python model asks of its engine directly."""

from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from phenorisk.schemas import Row

Session = duckdb.DuckDBPyConnection
SPARK_FOLDER_SETTING = "spark.phenorisk.folder"


def is_spark(session_or_table: Any) -> bool:
    """Without importing pyspark, which may not be installed."""
    return type(session_or_table).__module__.startswith("pyspark")


def fetch(table: Any) -> pa.Table:
    """For tables that hold no patient rows."""
    if is_spark(table):
        return table.toArrow()
    return table if isinstance(table, pa.Table) else table.to_arrow_table()


def rows_in(table: Any, order: str = "") -> list[Row]:
    return list(fetch(table.order(order) if order else table).to_pylist())


def fetch_sorted(table: Any, order: str = "all") -> pa.Table:
    """By DuckDB's order on every engine, so that files come out the same."""
    with duckdb.cursor() as local:
        return local.from_arrow(fetch(table)).order(order).to_arrow_table()


def existing(session: Any, name: str) -> Any | None:
    if is_spark(session):
        return session.table(name) if session.catalog.tableExists(name) else None
    try:
        return session.sql(f"from {name}")
    except duckdb.CatalogException:
        return None


def patient_store(session: Any) -> Path:
    """Where a build keeps its tables, in the output folder."""
    if is_spark(session):
        return Path(session.conf.get(SPARK_FOLDER_SETTING))
    query = "select path from duckdb_databases() where database_name = current_database()"
    [(path,)] = session.sql(query).fetchall()
    return Path(path)
