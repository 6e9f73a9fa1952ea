"""The `cdm` catalog: one view per table, over every database, checked before any model runs."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import compress
from pathlib import Path

import duckdb

from phenorisk.errors import InputError, blaming
from phenorisk.sources.cache import Cache, fingerprint
from phenorisk.sources.contract import STAND_INS, TABLES, Table
from phenorisk.sources.databases import Database, Location
from phenorisk.sources.files.typed_table import (
    RawTable,
    TypedTable,
    open_file,
    open_relation,
    query_rows,
)
from phenorisk.sources.flat.entries import FlatTable
from phenorisk.sources.flat.mount import mount_flat_tables
from phenorisk.sources.folders import table_files, unwrapped
from phenorisk.sources.host import HostModels
from phenorisk.sql import identifier, literal, parquet


def mount(
    connection: duckdb.DuckDBPyConnection,
    databases: Sequence[Database],
    cache: Cache,
    tables: Mapping[str, FlatTable] | None = None,
) -> None:
    mount_tables(connection, databases, cache)
    mount_lists(connection, databases, cache, tables or {})
    _count_rows(connection, databases)


def mount_tables(
    connection: duckdb.DuckDBPyConnection, databases: Sequence[Database], cache: Cache
) -> None:
    reader = _Reader(connection, cache)
    connection.execute("attach if not exists ':memory:' as cdm")
    for table in TABLES:
        parts = [table.no_rows]
        for database in databases:
            location = database.vocabulary if table.is_vocabulary else database.data
            with blaming(f"Database {database.database_id}"):
                name = literal(database.database_id)
                parts += [
                    f"select {name}, * from ({each})" for each in reader.queries(location, table)
                ]
        connection.execute(
            f"create or replace view cdm.{table.name} as {' union all '.join(parts)}"
        )


def mount_lists(
    connection: duckdb.DuckDBPyConnection,
    databases: Sequence[Database],
    cache: Cache,
    tables: Mapping[str, FlatTable],
) -> None:
    """The lists of the inputs, and the flat tables."""
    connection.execute("attach if not exists ':memory:' as cdm")
    connection.execute(
        "create or replace table cdm.databases "
        "(database_id varchar, is_held_out boolean, is_synthetic boolean, origin varchar)"
    )
    for each in databases:
        connection.execute(
            "insert into cdm.databases values (?, ?, ?, md5(?))",
            [each.database_id, each.is_held_out, each.is_synthetic, repr(each)],
        )
    connection.execute("create or replace table cdm.inputs as from cdm.databases")
    mount_flat_tables(connection, tables, cache)


def _count_rows(connection: duckdb.DuckDBPyConnection, databases: Sequence[Database]) -> None:
    """Memory is budgeted by these. Files and tables know their lengths, so no row is read."""
    connection.execute("""
        create or replace table cdm.input_sizes as select database_id, n_examples * (n_columns + 1) as n_rows
        from (select database_id, count(*) as n_examples from cdm.flat_outcomes group by all)
        join (select database_id, count(*) as n_columns from cdm.flat_columns group by all) using (database_id)
    """)
    for each in (literal(database.database_id) for database in databases):
        counts = (
            f"(select count(*) from cdm.{one.name} where database_id = {each})" for one in TABLES
        )
        connection.execute(f"insert into cdm.input_sizes select {each}, {' + '.join(counts)}")


class _Reader:
    def __init__(self, connection: duckdb.DuckDBPyConnection, cache: Cache) -> None:
        self.connection = connection
        self.cache = cache
        # A host project's own models are in the file that dbt has open.
        own = "select path, database_name from duckdb_databases() where database_name = current_database()"
        self.catalogs: dict[Path, str] = {
            Path(path).resolve(): name for path, name in connection.sql(own).fetchall() if path
        }

    def queries(self, location: Location, table: Table) -> list[str]:
        """One typed query for each file or DuckDB table that holds rows of `table`."""
        if isinstance(location, HostModels):
            return self._from_models(location.relations, table) if location.relations else []
        path = location.path
        if path is None:
            raise InputError("it has no `path`; a `schema` alone is for the spark target")
        with blaming(path):
            if not path.exists():
                raise InputError("no such file or folder")
            read = self._from_folder if path.is_dir() else self._from_duckdb
            queries = read(path, location.schema, table)
            table.check_filled(queries, partial(self._has_row, queries))
            return queries

    def _from_models(self, relations: dict[str, str], table: Table) -> list[str]:
        queries = []
        if table.name in relations:
            with blaming(f"model {table.name}"):
                raw = open_relation(self.connection, relations[table.name])
                queries.append(self._typed(raw, table, self.cache.session))
        with blaming("cdm_models"):
            table.check_filled(queries, partial(self._has_row, queries))
        return queries

    def _from_folder(self, folder: Path, schema: str | None, table: Table) -> list[str]:
        if schema:
            raise InputError("`schema` is for DuckDB files, and this is a folder")
        queries = []
        for path in table_files(unwrapped(folder), table.name):
            with blaming(path.relative_to(folder)):
                raw = open_file(self.connection, path, table.types, table.layouts)
                if raw:
                    queries.append(self._typed(raw, table, fingerprint(path)))
        return queries

    def _from_duckdb(self, path: Path, schema: str | None, table: Table) -> list[str]:
        catalog = self._attach(path)
        found = self.connection.execute(
            "select table_schema, table_name, table_type from information_schema.tables "
            "where table_catalog = $1 and lower(table_name) = $2 "
            "and ($3 is null or lower(table_schema) = lower($3))",
            [catalog, table.name, schema],
        ).fetchall()
        if not found:
            return []
        if len(found) > 1:
            schemas = " and ".join(sorted(row[0] for row in found))
            raise InputError(f"table {table.name} is in schemas {schemas}; set `schema` in a .yml")
        [(found_in, name, kind)] = found
        with blaming(f"table {name}"):
            raw = open_relation(
                self.connection, ".".join(map(identifier, (catalog, found_in, name)))
            )
            files = [fingerprint(each) for each in (path, Path(f"{path}.wal")) if each.exists()]
            # A view's rows can change while the file does not, so its copy is never reused.
            return [self._typed(raw, table, self.cache.session if kind == "VIEW" else files)]

    def _attach(self, path: Path) -> str:
        if path not in self.catalogs:
            with path.open("rb") as file:
                if file.read(12)[8:] != b"DUCK":
                    raise InputError("not a DuckDB file; for CSV or Parquet, give their folder")
            catalog = f"cdm_file_{len(self.catalogs)}"
            query_rows(
                self.connection, f"attach if not exists {literal(path)} as {catalog} (read_only)"
            )
            self.catalogs[path] = catalog
        return self.catalogs[path]

    def _typed(self, raw: RawTable, table: Table, version: object) -> str:
        table.check_columns(raw.names)
        typed = TypedTable(self.connection, raw, table.types)
        query = typed.query
        if typed.needs_parsing:
            save = partial(typed.save, private=not table.is_vocabulary)
            query = f"select * from {parquet(self.cache.get((version, query), save))}"
        blank = self._blank_columns(query, table, version)
        table.check_not_blank(blank)
        for name in blank & STAND_INS.keys():
            query = f"select * replace ({STAND_INS[name]} as {name}) from ({query})"
        return query

    def _blank_columns(self, query: str, table: Table, version: object) -> set[str]:
        """Hashing reads every value, so a damaged file fails here and not halfway through a build."""

        def scan(path: Path) -> None:
            tests = ", ".join(f"count({name}) < least(count(*), 1)" for name in table.types)
            hashed = f"select max(hash({', '.join(table.types)})), {tests} from ({query})"
            [(_, *are_blank)] = query_rows(self.connection, hashed)
            path.write_text(" ".join(compress(table.types, are_blank)))

        return set(self.cache.get(("blank", version, query), scan).read_text().split())

    def _has_row(self, queries: list[str], condition: str) -> bool:
        query = f"select 1 from ({' union all '.join(queries)}) where {condition} limit 1"
        return bool(query_rows(self.connection, query))
