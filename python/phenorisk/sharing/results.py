"""Writing `results/` and the two reports."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from phenorisk.engines.access import fetch_sorted
from phenorisk.report.page import render_report, shared_levels
from phenorisk.schemas import Row, schema
from phenorisk.sharing.coarsening import NOTE, coarsen
from phenorisk.sharing.declarations import Declaration, Rule

_DICTIONARY = schema(
    text="table_name table_description column_name data_type description shared_as"
)
_NOTE_RULE = {
    "description": "Why figures of this row are withheld or coarser.",
    "shared_as": "label",
}
_SUMMED_UP = (
    "build_inputs",
    "model_performance",
    "screening_performance",
    "external_validation",
    "screening_missingness",
    "sample_sizes",
    "screening_summary",
    "data_checks",
)
_CHECKS_PRINTED = (
    "impossible_values",
    "repeated_rows",
    "strong_columns",
    "identifying_columns",
    "saved_features_absent",
)
_LEFT_OUT = Declaration(
    "One row per table and reason for which some of its rows are not shared.",
    {},
    {
        "table_name": {"description": "The table.", "shared_as": "key"},
        "reason": {"description": "Why they are left out.", "shared_as": "label"},
        "rows_left_out": {"description": "Rows of the table, not people.", "shared_as": "tally"},
    },
)


def write_results(
    draft: Path, relations: dict[str, Any], documents: list[Row], this_run: Row
) -> Sequence[str]:
    """Returns lines that sum them up. They reach the log, so they come from the shared tables."""
    run_id = this_run["run_id"]
    declared = {
        name: Declaration(**each) for name, each in json.loads(this_run["declarations"]).items()
    }
    exact = {name: fetch_sorted(relation) for name, relation in relations.items()}
    shared, left_out = coarsen(
        exact, declared, exact["study_settings"]["min_cell_count"][0].as_py()
    )
    shared["rows_left_out"], declared["rows_left_out"] = left_out, _LEFT_OUT
    dictionary = pa.Table.from_pylist(list(_dictionary(shared, declared)), _DICTIONARY)
    (draft / "results").mkdir()
    for name, table in (shared | {"data_dictionary": dictionary}).items():
        marked = table.append_column("run_id", pa.repeat(run_id, len(table)))
        pq.write_table(marked, draft / "results" / f"{name}.parquet")
    for name, tables in (("report.html", shared), ("site_report.html", exact)):
        page = render_report(tables, documents, run_id, is_shared=tables is shared)
        (draft / name).write_text(page, encoding="utf-8")
    return list(_summary(shared, documents))


def _dictionary(tables: dict[str, pa.Table], declared: dict[str, Declaration]) -> Iterator[Row]:
    with duckdb.connect() as local:
        for name, table in sorted(tables.items()):
            rules: dict[str, Rule] = declared[name].rules | {NOTE: _NOTE_RULE}
            for column, type_ in zip(
                table.column_names, local.from_arrow(table).types, strict=True
            ):
                yield rules[column] | {
                    "table_name": name,
                    "table_description": declared[name].description,
                    "column_name": column,
                    "data_type": str(type_),
                }


def _summary(tables: dict[str, pa.Table], documents: list[Row]) -> Iterator[str]:
    rows = defaultdict(
        list, {name: tables[name].to_pylist() for name in _SUMMED_UP if name in tables}
    )
    yield ""
    for title, name in (
        ("Study models", "model_performance"),
        ("Screening rules", "screening_performance"),
        ("Validations elsewhere", "external_validation"),
    ):
        statuses = Counter(row["status"] for row in rows[name] if row.get("model_kind") != "factor")
        if statuses:
            yield f"{title}: {statuses.pop('ok', 0)} with a figure"
            yield from (f"  {count} without: {status}" for status, count in statuses.most_common(5))
    if n_small := sum(bool(row["caution"]) for row in rows["sample_sizes"]):
        yield f"The sample is too small for {n_small} of the models; `sample_sizes` says what it would take"
    if any(row["n_people_tested"] is not None for row in rows["screening_summary"]):
        yield "Screening risks from a CDM are of diabetes being found: the untested count as healthy"
    yield f"Data checks: {tables['data_checks']['severity'].to_pylist().count('warning')} warnings; see the report"
    for each in rows["data_checks"]:
        if each["check_id"] in _CHECKS_PRINTED:
            yield f"  {each['database_id']}: {each['message']}"
    missingness = rows["screening_missingness"]
    if named := [
        each["feature_id"]
        for each in missingness
        if "identifies" in (each["left_out_because"] or "")
    ]:
        yield f"Left out, as they identify people: {', '.join(named)}"
    if levels := shared_levels(documents):
        yield f"The shared files name the levels of: {', '.join(levels)}. The report lists them."
    if any(row["is_synthetic"] for row in rows["build_inputs"] + rows["external_validation"]):
        yield "These results come from synthetic data."
