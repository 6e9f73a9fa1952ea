"""Running a Python model's work on the executors, a group at a time.

Each table is cut into Arrow streams by group, and those are shuffled together. The executor that
gets a group opens them in a DuckDB of its own, where the work runs just as it does without Spark.
"""

import math
from collections.abc import Iterator
from functools import partial, reduce
from itertools import count
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from pyspark import Broadcast, TaskContext
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from phenorisk.engines.access import fetch
from phenorisk.engines.work import Model, each_table

_KEYS = ("database_id", "task_id")
_GROUP = "phenorisk_group"
_PEOPLE_PER_PART = 250_000


def distribute(
    spark: SparkSession,
    model: Model,
    schema: pa.Schema,
    tables: tuple[Any, ...],
    whole: dict[str, Any],
    by_person: bool,
) -> DataFrame | pa.Table:
    """The first table says which groups there are. `by_person` also cuts each group into parts."""
    frames: list[DataFrame] = []
    each_table(tables, frames.append)
    sizes = {tuple(row[:-1]): row[-1] for row in frames[0].groupBy(*_KEYS).count().collect()}
    if not sizes:
        return schema.empty_table()
    people = next(each for each in frames if "has_outcome" in each.columns)
    n_parts = 1
    if by_person:
        largest = people.groupBy(*_KEYS).count().agg(sql.max("count")).collect()[0][0]
        n_parts = math.ceil((largest or 1) / _PEOPLE_PER_PART)
    numbered = [(*key, number * n_parts) for number, key in enumerate(sorted(sizes))]
    groups = spark.createDataFrame(pa.table(list(zip(*numbered, strict=True)), [*_KEYS, _GROUP]))
    streams = [
        _grouped(frame, people, groups, n_parts).mapInArrow(
            partial(_pack, slot), f"{_GROUP} long, slot int, stream binary"
        )
        for slot, frame in enumerate(frames)
    ]
    slots = count()
    layout = each_table(tables, lambda _: next(slots))
    schemas = [to_arrow_schema(frame.schema) for frame in frames]
    shared = spark.sparkContext.broadcast(each_table(whole, fetch))

    def run(packed: pa.Table) -> pa.Table:
        return _run(model, schema, layout, schemas, shared, packed)

    return (
        reduce(DataFrame.union, streams)
        .repartitionById(len(sizes) * n_parts, sql.col(_GROUP).cast("int"))
        .groupBy(_GROUP)
        .applyInArrow(run, from_arrow_schema(schema))
    )


def _grouped(frame: DataFrame, people: DataFrame, groups: DataFrame, n_parts: int) -> DataFrame:
    """The rows of `frame`, each with the number of every group that needs it."""
    keys = [each for each in _KEYS if each in frame.columns]
    if not keys:
        # Predictors belong to a snapshot, which several tasks may share.
        snapshots = (
            _grouped(people, people, groups, n_parts).select("snapshot_id", _GROUP).distinct()
        )
        return frame.join(snapshots, "snapshot_id").select(*frame.columns, _GROUP)
    part = (
        sql.pmod(sql.xxhash64("person_id"), n_parts)
        if "person_id" in frame.columns
        else sql.explode(sql.sequence(sql.lit(0), sql.lit(n_parts - 1)))
    )
    parted = frame.join(sql.broadcast(groups.select(*keys, _GROUP)), keys).select(
        "*", part.alias("phenorisk_part")
    )
    return parted.select(
        *frame.columns, (sql.col(_GROUP) + sql.col("phenorisk_part")).alias(_GROUP)
    )


def _pack(slot: int, batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        batch = batch.sort_by(_GROUP)
        groups, starts, lengths = np.unique(batch[_GROUP], return_index=True, return_counts=True)
        rows = batch.drop_columns(_GROUP)
        streams = [
            rows.slice(*span).serialize().to_pybytes() for span in zip(starts, lengths, strict=True)
        ]
        slots = np.full(len(groups), slot, np.int32)
        yield pa.record_batch(
            [groups, slots, pa.array(streams, pa.binary())], [_GROUP, "slot", "stream"]
        )


def _run(
    model: Any,
    schema: pa.Schema,
    layout: tuple[Any, ...],
    schemas: list[pa.Schema],
    shared: Broadcast[dict[str, Any]],
    packed: pa.Table,
) -> pa.Table:
    batches: list[list[pa.RecordBatch]] = [[] for _ in schemas]
    for slot, stream in zip(packed["slot"].to_pylist(), packed["stream"], strict=True):
        # Copied, because Arrow's buffers must be aligned.
        batches[slot].append(pa.ipc.read_record_batch(pa.py_buffer(stream.as_py()), schemas[slot]))
    task = TaskContext.get()
    with duckdb.connect(config={"threads": task.cpus() if task else 1}) as local:
        tables = each_table(
            layout,
            lambda slot: local.from_arrow(pa.Table.from_batches(batches[slot], schemas[slot])),
        )
        rows = model.__wrapped__(local, *tables, **each_table(shared.value, local.from_arrow))
        return (
            rows if isinstance(rows, pa.Table) else pa.concat_tables([schema.empty_table(), *rows])
        )
