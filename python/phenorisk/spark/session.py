"""Starting Spark: on this machine's loopback, unless `PHENORISK_SPARK_MASTER` names a cluster."""

import os
import re
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

from pyspark import SparkConf, SparkContext
from pyspark.sql import SparkSession

from phenorisk.engines.access import SPARK_FOLDER_SETTING
from phenorisk.errors import InputError
from phenorisk.setup import Setup

_MIN_JAVA = 17
_LOOPBACK = "127.0.0.1"
_WAREHOUSE = "spark.sql.warehouse.dir"
# Results depend on these.
_REQUIRED = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.variable.substitute": "false",
    "spark.sql.ansi.enabled": "false",
    "spark.sql.caseSensitive": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.legacy.parquet.nanosAsLong": "true",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
}
# The site's own `spark-defaults.conf` overrides these.
_DEFAULTS = {
    "spark.sql.catalogImplementation": "hive",
    "spark.log.level": "OFF",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "200000",
    "spark.sql.maxPlanStringLength": "1000",
    "spark.python.sql.dataFrameDebugging.enabled": "false",
}


def start(setup: Setup) -> SparkSession:
    _check_java()
    # pyspark checks the version of pandas even where, as here, only Arrow is used.
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    cores = setup.settings["threads"] or str(os.cpu_count())
    if not cores.isdecimal() or not int(cores):
        raise InputError(f"PHENORISK_THREADS must be a whole number from 1, not {cores}")
    folder = setup.output.resolve() / "phenorisk.spark"
    folder.mkdir(exist_ok=True)
    master = setup.settings["spark_master"] or f"local[{cores}]"
    defaults = dict(_DEFAULTS)
    launch = SparkConf().setMaster(master).setAppName("phenorisk")
    launch.set("spark.ui.showConsoleProgress", "false")
    if master.startswith("local"):
        os.environ["SPARK_LOCAL_IP"] = _LOOPBACK
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        launch.set("spark.driver.memory", _java_size(setup.settings["memory_limit"] or "4GB"))
        launch.setAll([(f"spark.driver.{name}", _LOOPBACK) for name in ("host", "bindAddress")])
        defaults |= {
            _WAREHOUSE: str(folder / "tables"),
            "spark.ui.enabled": "false",
            "spark.sql.shuffle.partitions": str(2 * int(cores)),
            # Only `local-cluster` has executors of its own.
            "spark.executor.memory": "3g",
            "spark.local.dir": str(folder / "scratch"),
        }
    # The site's settings can be read only once Java is running.
    SparkContext._ensure_initialized(conf=launch)
    conf = SparkConf().setAll([*launch.getAll(), *_REQUIRED.items()])
    conf.set(SPARK_FOLDER_SETTING, str(folder))
    for name, value in defaults.items():
        conf.setIfMissing(name, value)
    if not conf.contains(_WAREHOUSE):
        # Each executor would write to its own disk, and the tables would read back empty.
        raise InputError(
            f"On a cluster, set {_WAREHOUSE} in spark-defaults.conf to storage that every node shares"
        )
    # With no metastore configured, Spark keeps one here.
    assert SparkContext._jvm is not None
    SparkContext._jvm.System.setProperty("derby.system.home", str(folder))
    return SparkSession.builder.config(conf=conf).getOrCreate()


def _check_java() -> None:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=str(Path(home, "bin")) if home else None)
    said = java and subprocess.run([java, "-version"], capture_output=True, text=True).stderr
    version = re.search(r'version "(\d+)', said or "")
    if not version or int(version[1]) < _MIN_JAVA:
        found = (
            f"an older one is at {java}"
            if version
            else f"none was found {'in JAVA_HOME' if home else 'on the PATH'}"
        )
        raise InputError(
            f"Spark needs Java {_MIN_JAVA} or later, and {found}. Install it, "
            "as with `apt install openjdk-17-jre-headless`, or set JAVA_HOME"
        )


def _java_size(text: str) -> str:
    size = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([mgt])(?:i?b)?\s*", text.lower())
    if not size:
        raise InputError(f"PHENORISK_MEMORY_LIMIT must be a size such as 4GB, not {text}")
    return f"{round(float(size[1]) * 1024 ** 'mgt'.index(size[2]))}m"
