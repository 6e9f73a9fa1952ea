"""The dbt-duckdb plugin named in `profiles.yml`: it mounts the CDMs and reads the seeds."""

import gc
import json
import math
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError

from phenorisk.errors import InputError, blaming
from phenorisk.invocation import Actions, begin
from phenorisk.sources.files.typed_table import explained
from phenorisk.sources.mount import mount, mount_tables
from phenorisk.sql import identifier, literal, store

_BYTES_PER_ROW = 40
_BYTES_PER_THREAD = (500_000_000, 2_000_000_000)


class _Actions(Actions):
    def prepare_to_train(self) -> None:
        Thread(target=lambda: import_module("phenorisk.learning.fitting").warm_up()).start()

    def mount_host_models(self, relations: dict[str, str | None]) -> None:
        self.setup.host_models.note_built(relations)
        mount_tables(self.session, self.setup.databases(), self.setup.cache)

    def stage_seed(self, name: str, path: str, types: dict[str, str]) -> None:
        store(self.session, f"seed_{name}", self.setup.seed(Path(path), types))


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        # The parsed project lives until dbt exits, and each collection would walk all of it.
        gc.freeze()
        self.failure: str | None = None
        try:
            self.setup = begin(Path(self.creds.path).parent)
            self._check_not_held()
        except InputError as error:
            raise DbtRuntimeError(str(error)) from None

    def _check_not_held(self) -> None:
        """dbt would report this with a traceback from each of its threads."""
        path = Path(self.creds.path)
        if self.creds.retries or not path.is_file():  # A profile may ask to wait for the file.
            return
        try:
            # This process may have it open already, with the profile's settings.
            with suppress(duckdb.ConnectionException):
                duckdb.connect(path).close()
        except duckdb.IOException as error:
            raise InputError(
                f"{path} cannot be opened. Close any program that has it open; a BI tool should "
                f"read {path.with_name('results')} instead.\n{str(error).splitlines()[0]}"
            ) from None

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        self.connection = conn
        # dbt tries again from each of its threads; a large file should be refused only once.
        if self.failure is None:
            try:
                self._mount()
            except InputError as error:
                self.failure = str(error)
        if self.failure is not None:
            raise DbtRuntimeError(self.failure)
        with suppress(duckdb.Error):  # A second connection in one process has it already.
            conn.create_function("ask_phenorisk", self._ask, side_effects=True)

    def _ask(self, action: str, arguments: str) -> str:
        with self.connection.cursor() as cursor:
            return _Actions(self.setup, cursor).run(action, json.loads(arguments))

    def _mount(self) -> None:
        if self.setup.settings["threads"]:
            self._set("threads", self.setup.settings["threads"])
        self._limit_memory()
        self.setup.note_built(self._built_inputs())
        mount(self.connection, self.setup.databases(), self.setup.cache, self.setup.tables)
        # A host project may be building its own models, of any size.
        if self.setup.inputs and not self.setup.host:
            [(largest,)] = self.connection.sql("select max(n_rows) from cdm.input_sizes").fetchall()
            self._limit_memory(largest or 0)
        self.setup.saved.mount(self.connection)

    def _built_inputs(self) -> list[tuple[str, bool]]:
        """In any schema, since a host project chooses its own."""
        schemas = self.connection.sql(
            "select schema_name from duckdb_columns() where database_name = current_database() "
            "and table_name = 'build_inputs' and column_name = 'is_synthetic'"
        ).fetchall()
        query = "select database_id, is_synthetic from {}.build_inputs"
        return [
            *self.connection.sql(query.format(identifier(each))).fetchall() for (each,) in schemas
        ]

    def _set(self, name: str, value: str) -> None:
        with blaming(f"PHENORISK_{name.upper()}"), explained():
            self.connection.execute(f"set {name} = {literal(value)}")

    def _limit_memory(self, n_rows: float = math.inf) -> None:
        """DuckDB keeps all that it may take, so by default it gets what the largest input needs.

        Training needs room in the same process.
        """
        self.connection.execute("reset memory_limit")
        [(threads, own_limit)] = self.connection.sql(
            "select current_setting('threads'), parse_formatted_bytes(current_setting('memory_limit'))"
        ).fetchall()
        least, most = (max(threads, 2) * each for each in _BYTES_PER_THREAD)
        limit = min(max(n_rows * _BYTES_PER_ROW, least), most, own_limit * 3 // 4)
        self._set("memory_limit", self.setup.settings["memory_limit"] or f"{limit}B")
