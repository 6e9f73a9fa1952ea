"""Storing a model's rows in the Spark catalog."""

import re
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, DataFrameReader, SparkSession


def to_frame(spark: SparkSession, rows: pa.Table) -> DataFrame:
    # Spark cannot take a column that has no chunk at all.
    return spark.createDataFrame(rows if len(rows) else rows.schema.empty_table()).coalesce(1)


def read_parquet(reader: DataFrameReader, *paths: str) -> DataFrame:
    """Spark would take some characters of a path as patterns."""
    return reader.parquet(*(re.sub(r"[][{}*?\\]", r"\\\g<0>", path) for path in paths))


def replace_table(rows: DataFrame, name: str, model: dict[str, Any], existing: str | None) -> None:
    """The old table stays until the new one is whole, since a fit may be reused from it."""
    spark = rows.sparkSession
    described = [
        rows[column].alias(
            column, metadata={"comment": model["columns"].get(column, {}).get("description", "")}
        )
        for column in rows.columns
    ]
    draft = f"{name}__next" if existing else name
    rows.select(described).write.saveAsTable(draft, "parquet", "overwrite")
    if existing:
        spark.sql(f"drop {existing} {name}")
        spark.sql(f"alter table {draft} rename to {name}")
