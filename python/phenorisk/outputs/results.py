"""Writing `results/` and the report."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from phenorisk.engines.tables import fetch_sorted
from phenorisk.outputs.cells import Row
from phenorisk.outputs.suppression import Suppression
from phenorisk.report.page import render_report
from phenorisk.training.schemas import schema

_DICTIONARY = schema(text="table_name table_description column_name data_type description")


def write_results(
    draft: Path, shared: dict[str, Any], documents: list[Row], this_run: Row
) -> Sequence[str]:
    """Returns lines that sum them up."""
    run_id = this_run["run_id"]
    (draft / "results").mkdir()
    originals = {name: fetch_sorted(relation) for name, relation in shared.items()}
    tables = {name: table.to_pylist() for name, table in originals.items()}
    (draft / "site_report.html").write_text(
        render_report(tables, documents, run_id), encoding="utf-8"
    )
    Suppression(tables, tables["study_settings"][0]["min_cell_count"]).apply()
    for name, rows in tables.items():
        _write(
            pa.Table.from_pylist(rows, originals[name].schema),
            draft / "results" / f"{name}.parquet",
            run_id,
        )
    dictionary = _dictionary(originals, json.loads(this_run["descriptions"]))
    _write(dictionary, draft / "results" / "data_dictionary.parquet", run_id)
    (draft / "report.html").write_text(render_report(tables, documents, run_id), encoding="utf-8")
    return _summary(tables)


def _write(table: pa.Table, path: Path, run_id: str) -> None:
    pq.write_table(table.append_column("run_id", pa.repeat(run_id, len(table))), path)


def _dictionary(tables: dict[str, pa.Table], descriptions: dict[str, Any]) -> pa.Table:
    rows = []
    with duckdb.connect() as local:
        for name, table in sorted(tables.items()):
            about, columns = descriptions[name]
            rows += [
                dict(
                    zip(
                        _DICTIONARY.names,
                        (name, about, column, str(type_), columns.get(column)),
                        strict=True,
                    )
                )
                for column, type_ in zip(
                    table.column_names, local.from_arrow(table).types, strict=True
                )
            ]
    return pa.Table.from_pylist(rows, _DICTIONARY)


def _summary(tables: dict[str, list[Row]]) -> Sequence[str]:
    lines = [""]
    for title, name in (
        ("Study models", "model_performance"),
        ("Screening rules", "screening_performance"),
        ("Validations elsewhere", "external_validation"),
    ):
        statuses = Counter(
            row["status"] for row in tables[name] if row.get("model_kind") != "factor"
        )
        if statuses:
            lines.append(f"{title}: {statuses.pop('ok', 0)} with a figure")
            lines += [f"  {count} without: {status}" for status, count in statuses.most_common(5)]
    warnings = sum(row["severity"] == "warning" for row in tables["data_checks"])
    lines.append(f"Data checks: {warnings} warnings; see the report")
    if any(row["is_synthetic"] for row in tables["build_inputs"]):
        lines.append("These results come from synthetic data.")
    return lines
