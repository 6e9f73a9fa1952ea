"""Fills the page with the shared tables. Its scripts draw from those alone."""

import json
import math
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from plotly.offline import get_plotlyjs

from phenorisk.outputs.cells import Row, Tables

_SCRIPTS = ("widgets.js", "study.js", "screening.js", "risk.js", "calculator.js", "main.js")
_TOP_CODES = 50
_TABLES = (
    "build_inputs study_settings task_summary model_performance design_differences model_metrics model_thresholds "
    "model_calibration external_validation predictor_importance predictor_curve questions_needed learning_curves "
    "code_ranking attrition data_checks screening_performance screening_roc screening_lasso_path "
    "screening_reveal_curves screening_attrition screening_summary"
)


def render_report(tables: Tables, models: list[Row], run_id: str) -> str:
    shown = {
        name: [
            row
            for row in tables[name]
            if row.get("subgroup", "all") == "all"
            or (name == "model_metrics" and row["metric"] == "auroc")
        ]
        for name in _TABLES.split()
    }
    shown["code_ranking"] = shown["code_ranking"][:_TOP_CODES]
    data = {
        "run": {"id": run_id, "date": date.today().isoformat(), "version": version("phenorisk")},
        "tables": {name: _columnar(rows) for name, rows in shown.items()},
        "linear": [
            {key: each[key] for key in ("database_id", "task_id")}
            | {key: each["model"][key] for key in ("intercept", "predictors")}
            for each in models
            if each["design_id"] == "constrained_lr"
        ],
        "screening": [
            {"database_id": each["database_id"]}
            | {
                key: each["model"]["models"][key]
                for key in ("features", "joint_bayes", "thresholds")
            }
            for each in models
            if each["model"]["algorithm"] == "screening"
        ],
    }
    assets = files("phenorisk.report")
    # With no "<" in the data, no name can close the script element that holds it.
    scripts = [
        get_plotlyjs(),
        "const DATA = "
        + json.dumps(data, separators=(",", ":"), allow_nan=False, default=str).replace(
            "<", "\\u003c"
        ),
        *((assets / name).read_text(encoding="utf-8") for name in _SCRIPTS),
    ]
    head, tail = (assets / "report.html").read_text(encoding="utf-8").split("<!-- scripts -->")
    return head + "".join(f"<script>{each}</script>\n" for each in scripts) + tail


def _columnar(rows: list[Row]) -> dict[str, Any]:
    def short(value: Any) -> Any:
        return (
            (float(f"{value:.5g}") if math.isfinite(value) else None)
            if isinstance(value, float)
            else value
        )

    return {
        "columns": list(rows[0]) if rows else [],
        "rows": [[short(value) for value in row.values()] for row in rows],
    }
