"""Running a Python model once for each task, in this process or on Spark's executors.

The work itself always takes a DuckDB connection and relations. On Spark they are an executor's
own, and hold one task's rows. Positional tables are divided; keyword tables come whole.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import partial, wraps
from typing import Any

import pyarrow as pa

from phenorisk.engines.access import is_spark
lazy from phenorisk.spark.executors import distribute

Model = Callable[..., Any]


def per_task(schema: pa.Schema) -> Callable[[Callable[..., pa.Table]], Model]:
    """For work that needs all of a task's people in one database at once, as a fit or an AUROC does."""
    return partial(_as_model, schema=schema, by_person=False)


def per_person(schema: pa.Schema) -> Callable[[Callable[..., Iterator[pa.Table]]], Model]:
    """For work that takes each person alone. Its rows are stored as they come."""
    return partial(_as_model, schema=schema, by_person=True)


def _as_model(work: Model, schema: pa.Schema, by_person: bool) -> Model:
    @wraps(work)
    def model(session: Any, *tables: Any, **whole: Any) -> Any:
        if is_spark(session):
            return distribute(session, model, schema, tables, whole, by_person)
        if not by_person:
            return work(session, *tables, **whole)
        cursor = session.cursor()  # The session is busy writing these rows.
        tables, whole = each_table((tables, whole), lambda table: cursor.sql(table.sql_query()))
        parts = work(cursor, *tables, **whole)
        return pa.RecordBatchReader.from_batches(schema, (*part.to_batches() for part in parts))

    return model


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
