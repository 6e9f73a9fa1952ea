"""Explicit Arrow schemas, so that a table keeps its types when it is empty or all null."""

from typing import Any

import pyarrow as pa

type Row = dict[str, Any]


def schema(
    text: str = "", number: str = "", count: str = "", flag: str = "", **others: Any
) -> pa.Schema:
    """Column names by type, separated by spaces."""
    typed = ((text, pa.string()), (count, pa.int64()), (number, pa.float64()), (flag, pa.bool_()))
    return pa.schema(
        [*((name, type_) for names, type_ in typed for name in names.split()), *others.items()]
    )


def rows_of(**columns: Any) -> pa.DataType:
    """A column that holds a small table in each row, which SQL unpacks."""
    return pa.list_(pa.struct(schema(**columns)))
