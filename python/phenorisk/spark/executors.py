"""Running a Python model's work on the executors, a group at a time.

Each table is cut into Arrow streams by group, and those are shuffled together. The executor that
gets a group opens them in a DuckDB of its own, where the work runs just as it does without Spark.
"""

import math
from collections.abc import Iterator
from functools import partial, reduce
from itertools import compress, count
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from phenorisk.engines.access import fetch
from phenorisk.engines.work import each_table

_KEYS = ("database_id", "task_id")
_GROUP, _PART = "phenorisk_group", "phenorisk_part"
_PEOPLE_PER_PART = 250_000


def distribute(
    spark: SparkSession,
    model: Any,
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
        task = TaskContext.get()
        with duckdb.connect(config={"threads": task.cpus() if task else 1}) as local:
            own = each_table(
                layout, lambda slot: local.from_arrow(_unpack(packed, slot, schemas[slot]))
            )
            rows = model.__wrapped__(local, *own, **each_table(shared.value, local.from_arrow))
            return pa.concat_tables([schema.empty_table(), *rows]) if by_person else rows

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
        snapshots = _grouped(people, people, groups, n_parts).select("snapshot_id", _GROUP)
        return frame.join(snapshots.distinct(), "snapshot_id").select(*frame.columns, _GROUP)
    part = (
        sql.pmod(sql.xxhash64("person_id"), n_parts)
        if "person_id" in frame.columns
        else sql.explode(sql.sequence(sql.lit(0), sql.lit(n_parts - 1)))
    )
    joined = frame.join(sql.broadcast(groups.select(*keys, _GROUP)), keys)
    parted = joined.withColumn(_PART, part)
    return parted.select(*frame.columns, (parted[_GROUP] + parted[_PART]).alias(_GROUP))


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


def _unpack(packed: pa.Table, slot: int, schema: pa.Schema) -> pa.Table:
    streams = compress(packed["stream"], packed["slot"].to_numpy() == slot)
    # Copied, because Arrow's buffers must be aligned.
    batches = [pa.ipc.read_record_batch(pa.py_buffer(each.as_py()), schema) for each in streams]
    return pa.Table.from_batches(batches, schema)
