"""dbt-spark's adapter, on a session that has the CDMs mounted and that runs Python models."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from dbt.adapters.base import available
from dbt.adapters.spark import SparkConnectionManager, SparkCredentials, impl
from dbt.adapters.spark.connections import SparkConnectionMethod
from dbt_common.exceptions import DbtRuntimeError
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession

from phenorisk.engines.access import existing as existing_table
from phenorisk.errors import InputError
from phenorisk.invocation import Actions, begin
from phenorisk.setup import Setup
from phenorisk.spark.mount import mount
from phenorisk.spark.session import start
from phenorisk.spark.shared_ctes import planned
from phenorisk.spark.storing import replace_table, to_frame

_TYPE = "phenorisk_spark"


@dataclass
class Credentials(SparkCredentials):
    output: str = "output"
    host: str = "in process"
    method: Any = SparkConnectionMethod.SESSION

    @property
    def type(self) -> str:
        return _TYPE


class Connections(SparkConnectionManager):
    TYPE = _TYPE
    spark: SparkSession
    setup: Setup
    _lock = threading.Lock()
    _failure: str | None = None

    @classmethod
    def open(cls, connection: Any) -> Any:
        """dbt-spark's connections all use the session that is already running."""
        with cls._lock:
            if cls._failure is None and not hasattr(cls, "spark"):
                try:
                    cls.setup = begin(Path(connection.credentials.output))
                    cls.spark = start(cls.setup)
                    schema = connection.credentials.schema
                    built = existing_table(cls.spark, f"{schema}.build_inputs")
                    if built is not None and not cls.setup.inputs:
                        cls.setup.note_built(built.select("database_id", "is_synthetic").collect())
                    mount(cls.spark, cls.setup, schema)
                except InputError as error:
                    cls._failure = str(error)
        if cls._failure is not None:
            raise DbtRuntimeError(cls._failure)
        return super().open(connection)


class SparkAdapter(impl.SparkAdapter):
    """dbt works out an adapter's package from the name of its class, so that stays."""

    ConnectionManager = Connections

    @available.parse_none
    def store(self, target: Any, model: dict[str, Any], existing: Any | None) -> None:
        spark = self._spark()
        with _briefly():
            if target.is_view:
                if existing and not existing.is_view:
                    self.drop_relation(existing)
                self.execute(f"create or replace view {target} as\n{model['compiled_code']}")
                return
            with self._rows(spark, model) as rows:
                replace_table(rows, str(target), model, existing and str(existing.type))

    @available.parse_none
    def ask(self, action: str, arguments: dict[str, Any]) -> str:
        spark = self._spark()
        return Actions(Connections.setup, spark).run(action, arguments)

    def _spark(self) -> SparkSession:
        _ = self.connections.get_thread_connection().handle
        return Connections.spark

    @contextmanager
    def _rows(self, spark: SparkSession, model: dict[str, Any]) -> Iterator[DataFrame]:
        if model["resource_type"] == "seed":
            types = {name: each["data_type"] for name, each in model["columns"].items()}
            path = Path(model["root_path"], model["original_file_path"])
            yield to_frame(spark, Connections.setup.seed(path, types))
        elif model["language"] == "python":
            # dbt has compiled the model's file together with the `dbt` object that it takes.
            names: dict[str, Any] = {}
            exec(compile(model["compiled_code"], model["original_file_path"], "exec"), names)
            rows = names["model"](names["dbtObj"](spark.table), spark)
            yield to_frame(spark, rows) if isinstance(rows, pa.Table) else rows
        else:
            with planned(spark, model["compiled_code"], model["schema"], model["alias"]) as rows:
                yield rows


@contextmanager
def _briefly() -> Iterator[None]:
    """Spark's errors go on with a whole query plan or stack."""
    try:
        yield
    except InputError as error:
        raise DbtRuntimeError(str(error)) from None
    except (PySparkException, Py4JJavaError) as error:
        raise DbtRuntimeError(re.split(r"\nJVM stacktrace|;\n|\n\tat ", str(error))[0]) from None
