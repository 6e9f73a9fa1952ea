"""dbt finds an adapter by this package's name. It is dbt-spark's, with Python models added."""

from importlib.util import find_spec
from pathlib import Path

from dbt.adapters.base import AdapterPlugin
from dbt_common.exceptions import DbtRuntimeError


class MissingExtraError(DbtRuntimeError, ImportError):
    """A build shows the first kind briefly; `dbt --version` passes over the second."""


if not (find_spec("pyspark") and find_spec("dbt.adapters.spark")):
    raise MissingExtraError(
        "The spark target needs the spark extra: `uv run --extra spark dbt ...`, "
        "or `pip install 'phenorisk[spark]'`"
    )

from phenorisk.spark.adapter import Credentials, SparkAdapter  # noqa: E402

Plugin = AdapterPlugin(
    SparkAdapter, Credentials, str(Path(__file__).parent), dependencies=["spark"]
)
