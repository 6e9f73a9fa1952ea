"""Every flat table as the `flat_` views of the `cdm` catalog."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import duckdb

from phenorisk.errors import InputError, blaming
from phenorisk.sources import identifiers
from phenorisk.sources.cache import Cache, fingerprint
from phenorisk.sources.flat.entries import SCREENING_ID, FlatTable
from phenorisk.sources.flat.parsing import SCHEMAS, parse
from phenorisk.sql import parquet, store


def mount_flat_tables(
    connection: duckdb.DuckDBPyConnection, tables: Mapping[str, FlatTable], cache: Cache
) -> None:
    """Also adds each table, or each of its sites, to `cdm.inputs`."""
    folders = parsed_tables(connection, tables, cache)
    for part, columns in SCHEMAS.items():
        if folders:
            rows = " union all ".join(f"from {parquet(each / part)}" for each in folders)
            connection.execute(f"create or replace view cdm.{part} as {rows}")
        else:
            store(connection, part, columns.empty_table())
    for table, folder in zip(tables.values(), folders, strict=True):
        connection.execute(
            "insert into cdm.inputs select distinct database_id, false, ?, md5(?) "
            f"from {parquet(folder / 'flat_tasks')}",
            [table.synthetic, repr(table)],
        )
    twice = "select database_id from cdm.inputs group by all having count(*) > 1"
    for (name,) in connection.sql(twice).fetchall():
        raise InputError(f"The name {name} is kept for a flat table; rename that database")


def parsed_tables(
    connection: duckdb.DuckDBPyConnection, tables: Mapping[str, FlatTable], cache: Cache
) -> list[Path]:
    """For each, a folder with a Parquet file for each view."""
    sources = (*sorted(Path(__file__).parent.glob("*.py")), *identifiers.SOURCES)
    code, folders = [each.read_bytes() for each in sources], []
    for name, table in tables.items():
        with blaming(f"{'Screening table' if name == SCREENING_ID else 'Table'} {table.path}"):
            key = ("flat", name, table, fingerprint(table.path), code)
            folders.append(cache.get(key, partial(parse, connection, name, table)))
    return folders
