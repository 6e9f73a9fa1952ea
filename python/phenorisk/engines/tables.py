"""The few things that a Python model asks of its engine directly."""

from typing import Any

import duckdb
import pyarrow as pa


def fetch(table: Any) -> pa.Table:
    """For tables that hold no patient rows."""
    return table if isinstance(table, pa.Table) else table.to_arrow_table()


def existing(session: Any, name: str) -> Any | None:
    try:
        return session.sql(f"from {name}")
    except duckdb.CatalogException:
        return None
