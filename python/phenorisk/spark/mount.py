"""The sources on Spark: a global temporary view for each table, over every database."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path
from urllib.parse import unquote, urlsplit

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import to_arrow_schema

from phenorisk.errors import InputError, blaming
from phenorisk.setup import Setup
from phenorisk.sources.contract import STAND_INS, TABLES, Table
from phenorisk.sources.databases import Location
from phenorisk.sources.files.delimited import column_key
from phenorisk.sources.files.typed_table import TypedTable, open_relation
from phenorisk.sources.files.values import BLANKS
from phenorisk.sources.flat.mount import parsed_tables
from phenorisk.sources.folders import table_files, unwrapped
from phenorisk.sources.mount import mount_lists
from phenorisk.spark.storing import read_parquet, to_frame
from phenorisk.sql import save_parquet

_OF_PATIENTS = ("flat_outcomes", "flat_values")


def mount(spark: SparkSession, setup: Setup, own_schema: str) -> None:
    if setup.host:
        raise InputError("cdm_models is for DuckDB; on Spark, name the models' `schema` in a .yml")
    databases = setup.databases()
    places = [place for each in databases for place in (each.data, each.vocabulary)]
    read = {place.schema.lower().split(".")[-1] for place in places if place.schema}
    if read & {own_schema.lower() + ending for ending in ("", "_internal", "_seeds")}:
        raise InputError("The build would write to a CDM's schema; set PHENORISK_SPARK_SCHEMA anew")
    for table in TABLES:
        parts = [spark.sql(table.no_rows)]
        for database in databases:
            location = database.vocabulary if table.is_vocabulary else database.data
            with (
                blaming(f"Database {database.database_id}"),
                blaming(location.path or location.schema),
            ):
                name = sql.lit(database.database_id).alias("database_id")
                parts += [each.select(name, "*") for each in _read(spark, location, table)]
        reduce(DataFrame.union, parts).createOrReplaceGlobalTempView(table.name)
    # What is small, or one local file, is read as on DuckDB.
    with duckdb.connect() as local:
        mount_lists(local, databases, setup.cache, setup.tables)
        setup.saved.mount(local)
        for (name,) in local.sql("show tables from cdm").fetchall():
            relation = local.table(f"cdm.{name}")
            if setup.tables and name in _OF_PATIENTS:
                key = (name, parsed_tables(local, setup.tables, setup.cache))
                rows = _parquet(spark, setup.cache.get(key, partial(save_parquet, relation)))
            else:
                rows = to_frame(spark, relation.to_arrow_table())
            rows.createOrReplaceGlobalTempView(name)


def _quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _parquet(spark: SparkSession, *paths: object) -> DataFrame:
    return read_parquet(spark.read, *(f"file:{path}" for path in paths))


def _read(spark: SparkSession, location: Location, table: Table) -> list[DataFrame]:
    try:
        parts = [_typed(raw, table) for raw in _open(spark, location, table)]
        table.check_filled(
            parts, lambda test: any(not each.where(test).isEmpty() for each in parts)
        )
        return parts
    except (PySparkException, Py4JJavaError) as error:
        # Only our own messages and Spark's names for its errors are sure to quote no patient.
        ours = re.search(r"InputError: (.*)", str(error))
        kind = re.search(r"\[[A-Z_.]+\]", str(error))
        fault = ours[1] if ours else f"Spark cannot read it {kind[0] if kind else ''}"
        raise InputError(f"table {table.name}: {fault}") from None


def _open(spark: SparkSession, location: Location, table: Table) -> list[DataFrame]:
    if location.path is None:
        schema = ".".join(map(_quoted, str(location.schema).split(".")))
        if not spark.catalog.databaseExists(schema):
            raise InputError("the Spark catalog has no such schema")
        name = f"{schema}.{table.name}"
        return [spark.table(name)] if spark.catalog.tableExists(name) else []
    if not location.path.exists():
        raise InputError("no such file or folder")
    if not location.path.is_dir() or location.schema:
        raise InputError(
            "on Spark, give either a folder of Parquet files or a `schema` of the catalog"
        )
    alike: dict[tuple[pa.Schema, tuple[str, ...]], list[Path]] = defaultdict(list)
    for path in table_files(unwrapped(location.path), table.name):
        with blaming(path.name):
            try:
                stored = pq.read_metadata(path).schema
            except pa.ArrowInvalid:
                raise InputError("not a whole Parquet file, which on Spark it must be") from None
        # One Arrow type can be stored in ways that Spark cannot read together.
        physical = tuple(column.physical_type for column in stored)
        alike[stored.to_arrow_schema().remove_metadata(), physical].append(path)
    return [
        _with_plain_days(_parquet(spark, *group), schema)
        for (schema, _), paths in alike.items()
        for group in _blank_apart(spark, paths, schema.names)
        if group
    ]


def _blank_apart(spark: SparkSession, paths: list[Path], names: list[str]) -> list[list[Path]]:
    """Stand-ins go by file, so the files that need them are read apart from the rest."""
    name = next((each for each in names if column_key(each) in STAND_INS), None)
    if name is None or len(paths) == 1:
        return [paths]
    rows = _parquet(spark, *paths).where(_cast(sql.col(_quoted(name)), "varchar").isNotNull())
    uris = rows.select("_metadata.file_path").distinct().collect()
    filled = {Path(unquote(urlsplit(uri).path)) for (uri,) in uris}
    return [[path for path in paths if (path in filled) == each] for each in (True, False)]


def _with_plain_days(rows: DataFrame, stored: pa.Schema) -> DataFrame:
    """Spark reads nanoseconds as numbers, and gives a zone to old-style timestamps that have none."""
    types = dict(rows.dtypes)
    for field in stored:
        if pa.types.is_timestamp(field.type):
            name = _quoted(field.name)
            if types[field.name] == "bigint":
                name = f"timestamp_micros(({name} - pmod({name}, 1000)) div 1000)"
            rows = rows.withColumn(field.name, sql.expr(name if field.type.tz else f"date({name})"))
    return rows


def _typed(raw: DataFrame, table: Table) -> DataFrame:
    with blaming(f"table {table.name}"):
        table.check_columns([column_key(name) for name in raw.columns])
        raw = raw.select([_quoted(name) for name in raw.columns if column_key(name) in table.types])
        empty = to_arrow_schema(raw.schema, timezone="UTC").empty_table()
        with duckdb.connect() as local:
            needs_parsing = _converter(local, empty, table).needs_parsing
        if needs_parsing:
            typed = raw.sparkSession.sql(table.no_rows).drop("database_id")
            rows = raw.mapInArrow(partial(_parse, table), typed.schema)
            rows.write.save(format="noop", mode="overwrite")  # A bad value must stop the build now.
        else:
            columns = {column_key(name): raw[_quoted(name)] for name in raw.columns}
            rows = raw.select(
                [_cast(columns.get(name), each).alias(name) for name, each in table.types.items()]
            )
        watched = [name for name in table.types if name in (*table.required_columns, *STAND_INS)]
        if rows.dropna(subset=watched).isEmpty() and not rows.isEmpty():
            blank = {name for name in watched if rows.dropna(subset=[name]).isEmpty()}
            table.check_not_blank(blank)
            rows = rows.withColumns({name: sql.expr(STAND_INS[name]) for name in blank})
        return rows


def _cast(column: Column | None, type_: str) -> Column:
    """What `sources.files.values.convert` does to values that cannot fail."""
    value = (sql.lit(None) if column is None else column).cast(type_.replace("varchar", "string"))
    if type_ == "varchar":
        return sql.when(~sql.trim(value).isin(*BLANKS), sql.trim(value))
    return sql.nanvl(value, sql.lit(None)) if type_ == "double" else value


def _converter(local: duckdb.DuckDBPyConnection, rows: pa.Table, table: Table) -> TypedTable:
    local.register("part", rows)
    # A part alone cannot show which decimal mark its table uses.
    return TypedTable(local, open_relation(local, "part"), table.types, decimal_mark=".")


def _parse(table: Table, batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """On an executor: dates as text, ids as decimals and the like, by the rules for any file."""
    with duckdb.connect(config={"threads": 1}) as local:
        for batch in batches:
            typed = _converter(local, pa.Table.from_batches([batch]), table)
            with typed.reading(private=not table.is_vocabulary, numbered=False):
                rows = local.sql(typed.query).to_arrow_table()
            yield from rows.to_batches()
