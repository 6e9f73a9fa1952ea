"""Computing the CTEs that `{{ once() }}` marks ahead of their query.

Spark copies a CTE's plan into every place that names it. In the cohort engine that makes thousands
of copies, and planning never ends.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from urllib.parse import unquote

from pyspark.sql import DataFrame, SparkSession

from phenorisk.spark.storing import read_parquet

MARK = "/* once */"
_TOKEN = re.compile(r"'(?:[^'\\]|\\.)*'|--[^\n]*|/\*.*?\*/|\w+|\s+|.", re.DOTALL)


@dataclass
class _Level:
    """The text inside one pair of brackets so far, and how much of it defines CTEs."""

    opener: str = ""
    text: str = ""
    ctes: str = ""


def with_stored_ctes(sql: str, store: Callable[[str], str]) -> str:
    """`store` takes a marked CTE as a query that stands alone, and returns one that reads it back."""
    levels, last = [_Level()], ""
    for token in _TOKEN.findall(sql):
        if token == "(":
            levels.append(_Level(last))
        elif token == ")":
            closed = levels.pop()
            body = closed.text
            if closed.opener == MARK:
                for outer in reversed(levels):
                    body = f"{outer.ctes} select * from ({body})" if outer.ctes else body
                body = store(body)
            levels[-1].text += f"({body})"
            if closed.opener in ("as", MARK):
                levels[-1].ctes = levels[-1].text
        else:
            levels[-1].text += token
        last = last if token.isspace() else token.lower()
    return levels[0].text


@contextmanager
def planned(spark: SparkSession, sql: str, schema: str, model: str) -> Iterator[DataFrame]:
    """As files, the CTEs outlive a lost executor, and their size is known when joins are planned.

    They hold patient rows, so they go in the model's schema, where the next build clears any that
    a killed one left.
    """
    name, numbers = f"{model}__once", count()

    def folder() -> str:
        return f"{unquote(spark.catalog.getDatabase(schema).locationUri)}/{name}"

    def store(query: str) -> str:
        rows, number = spark.sql(query), next(numbers)
        path, view = f"{folder()}/{number}", f"{name}_{number}"
        rows.write.parquet(path, "overwrite")
        read_parquet(spark.read.schema(rows.schema), path).createOrReplaceTempView(view)
        return f"select * from {view}"

    try:
        yield spark.sql(with_stored_ctes(sql, store))
    finally:
        if next(numbers):
            assert spark._jvm is not None
            path = spark._jvm.org.apache.hadoop.fs.Path(folder())
            path.getFileSystem(spark._jsc.hadoopConfiguration()).delete(path, True)
