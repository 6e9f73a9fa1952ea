"""Running a Python model once for each task, in this process or on Spark's executors.

The work itself always takes a DuckDB connection and relations. On Spark they are an executor's
own, and hold one task's rows. Positional tables are divided; keyword tables come whole.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import wraps
from typing import Any

import pyarrow as pa

from phenorisk.engines.access import is_spark
lazy from phenorisk.spark.executors import distribute

Model = Callable[..., Any]


def per_task(schema: pa.Schema) -> Callable[[Callable[..., pa.Table]], Model]:
    """For work that needs all of a task's people in one database at once, as a fit or an AUROC does."""

    def decorate(work: Callable[..., pa.Table]) -> Model:
        @wraps(work)
        def model(session: Any, *tables: Any, **whole: Any) -> Any:
            if not is_spark(session):
                return work(session, *tables, **whole)
            return distribute(session, model, schema, tables, whole, by_person=False)

        return model

    return decorate


def per_person(schema: pa.Schema) -> Callable[[Callable[..., Iterator[pa.Table]]], Model]:
    """For work that takes each person alone. Its rows are stored as they come."""

    def decorate(work: Callable[..., Iterator[pa.Table]]) -> Model:
        @wraps(work)
        def model(session: Any, *tables: Any, **whole: Any) -> Any:
            if is_spark(session):
                return distribute(session, model, schema, tables, whole, by_person=True)
            # The session is busy writing these rows.
            cursor = session.cursor()
            tables, whole = each_table((tables, whole), lambda table: cursor.sql(table.sql_query()))
            parts = work(cursor, *tables, **whole)
            return pa.RecordBatchReader.from_batches(
                schema, (batch for part in parts for batch in part.to_batches())
            )

        return model

    return decorate


def each_table(value: Any, change: Callable[[Any], Any]) -> Any:
    """`value` with each table in it changed, however they are nested."""
    if isinstance(value, tuple):
        return tuple(each_table(each, change) for each in value)
    if isinstance(value, dict):
        return {name: each_table(each, change) for name, each in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
        return replace(value, **each_table(parts, change))
    return value if value is None or isinstance(value, list) else change(value)
