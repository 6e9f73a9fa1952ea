"""Everything that a build shares: `results/`, `models/` and `report.html`."""

import json
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
from dbt_common.invocation import get_invocation_id

from phenorisk.engines.tables import fetch, fetch_sorted, patient_store
from phenorisk.outputs.cells import Tables
from phenorisk.outputs.folder import publish_folder
from phenorisk.outputs.model_files import write_models
from phenorisk.outputs.suppression import Suppression
from phenorisk.report.page import render_report
from phenorisk.training.schemas import schema

PUBLISHED = schema(text="run_id table_name")
_DICTIONARY = schema(text="table_name table_description column_name data_type description")


def publish(session: Any, run: Any, shared: dict[str, Any], parts: dict[str, Any]) -> pa.Table:
    [this_run] = fetch(run).to_pylist()
    run_id = this_run["run_id"]
    if run_id != get_invocation_id() or not this_run["is_whole"]:
        print(
            "Nothing is published, since only part of the project ran. `dbt build` publishes.",
            flush=True,
        )
        return PUBLISHED.empty_table()
    store = patient_store(session)
    output = store.parent
    draft = output / ".publishing"
    shutil.rmtree(draft, ignore_errors=True)
    (draft / "results").mkdir(parents=True)
    originals = {name: fetch_sorted(relation) for name, relation in shared.items()}
    tables = {name: table.to_pylist() for name, table in originals.items()}
    [settings] = tables["study_settings"]
    suppression = Suppression(tables, settings["min_cell_count"])
    suppression.apply()
    for name, rows in tables.items():
        _write(
            pa.Table.from_pylist(rows, originals[name].schema),
            draft / "results" / f"{name}.parquet",
            run_id,
        )
    dictionary = _dictionary(originals, json.loads(this_run["descriptions"]))
    _write(dictionary, draft / "results" / "data_dictionary.parquet", run_id)
    documents = write_models(draft / "models", parts, settings, run_id)
    (draft / "report.html").write_text(render_report(tables, documents, run_id), encoding="utf-8")

    publish_folder(draft / "results", output / "results")
    # The models being applied may be these very files.
    if not settings["is_applying_saved_models"]:
        publish_folder(draft / "models", output / "models")
    (draft / "report.html").replace(output / "report.html")
    shutil.rmtree(draft, ignore_errors=True)
    print(*_summary(tables, store), sep="\n", flush=True)
    return pa.Table.from_pylist(
        [{"run_id": run_id, "table_name": name} for name in tables], PUBLISHED
    )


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


def _summary(tables: Tables, store: Path) -> Sequence[str]:
    output = store.parent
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
    return [
        *lines,
        f"To share: {output / 'report.html'}, {output / 'results'}"
        + (
            ""
            if tables["study_settings"][0]["is_applying_saved_models"]
            else f", {output / 'models'}"
        ),
        f"To keep at this site: {store}",
        "",
    ]
