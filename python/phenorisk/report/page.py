"""Fills the page with the tables, shared or exact. Its scripts draw from those alone."""

import json
import math
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from plotly.offline import get_plotlyjs

from phenorisk.schemas import Row

_SCRIPTS = ("widgets.js", "study.js", "screening.js", "risk.js", "calculator.js", "main.js")
_WHOLE_TABLES = (
    "build_inputs study_settings task_summary model_performance design_differences external_validation "
    "predictor_importance predictor_curve questions_needed learning_curves attrition data_checks "
    "screening_performance screening_lasso_path screening_reveal_curves screening_attrition screening_summary "
    "screening_if_all_tested sample_sizes"
)
_MODEL = "database_id, task_id, design_id"
_NOT_FACTORS = "model_id not like 'factor:%'"
_QUERIES = dict.fromkeys(_WHOLE_TABLES.split(), "from own") | {
    "model_metrics": "from own where sample = 'test' and (subgroup = 'all' or metric = 'auroc')",
    "model_thresholds": f"select {_MODEL}, threshold, sensitivity, specificity, net_benefit, net_benefit_all "
    "from own where subgroup = 'all'",
    "model_calibration": f"select {_MODEL}, bin, mean_risk, observed_risk from own where subgroup = 'all'",
    "code_ranking": "from own order by rank limit 50",
    "screening_roc": f"select distinct database_id, model_id, sensitivity, specificity "
    f"from own where {_NOT_FACTORS} order by all",
    "screening_at_guideline_volume": f"from own where {_NOT_FACTORS}",
    "screening_missingness": "select database_id, feature_name, left_out_because "
    "from own where left_out_because is not null",
}


def shared_levels(models: list[Row]) -> dict[str, list[str]]:
    """The texts from the data that the models name, by column."""
    levels: dict[str, set[str]] = {}
    for each in models:
        for feature in each["model"].get("models", each["model"]).get("features", ()):
            if feature["levels"]:
                levels.setdefault(feature["feature_id"], set()).update(feature["levels"])
        # A sparse learner names a level as `race:asian`.
        is_flat = each["model"].get("predictor_kind") == "standard"
        for state in [each["model"]] if is_flat else each["model"].get("models", {}).values():
            for predictor in state.get("predictors", ()) if "algorithm" in state else ():
                column, _, level = predictor["predictor_id"].partition(":")
                is_number = column in state.get("scales", ()) or (
                    column == "age" and level.isdigit()
                )
                if level and not is_number:
                    levels.setdefault(column, set()).add(level)
    return {name: sorted(each) for name, each in sorted(levels.items())}


def render_report(
    tables: dict[str, pa.Table], models: list[Row], run_id: str, is_shared: bool
) -> str:
    with duckdb.connect() as local:
        shown = {
            name: local.register("own", tables[name]).sql(query).to_arrow_table()
            if name in tables
            else pa.table({})
            for name, query in _QUERIES.items()
        }
    run = {"id": run_id, "date": date.today(), "version": version("phenorisk")}
    data = {
        "run": run | {"isShared": is_shared},
        "tables": {name: _columnar(rows) for name, rows in shown.items()},
        "levels": shared_levels(models),
        "linear": [
            _picked(each, each["model"], "intercept", "predictors", "ages")
            for each in models
            if each["design_id"] == "constrained_lr" and each["model"].get("intercept") is not None
        ],
        "screening": [
            _picked(each, each["model"]["models"], "features", "joint_bayes", "thresholds")
            for each in models
            if "gaussian" in each["model"].get("models", {}).get("joint_bayes", {})
        ],
    }
    assets = files("phenorisk.report")
    text = json.dumps(data, separators=(",", ":"), allow_nan=False, default=str)
    # With no "<" in the data, no name can close the script element that holds it.
    scripts = [get_plotlyjs(), "const DATA = " + text.replace("<", "\\u003c")]
    scripts += [(assets / name).read_text(encoding="utf-8") for name in _SCRIPTS]
    head, tail = (assets / "report.html").read_text(encoding="utf-8").split("<!-- scripts -->")
    return head + "".join(f"<script>{each}</script>\n" for each in scripts) + tail


def _picked(document: Row, state: Row, *keys: str) -> Row:
    names = {key: document[key] for key in ("database_id", "task_id")}
    return names | {key: state.get(key) for key in keys}


def _columnar(table: pa.Table) -> dict[str, Any]:
    names = [name for name in table.column_names if name != "coarse_figures"]
    rows = zip(*(_short(table[name]) for name in names), strict=True)
    return {"columns": names, "rows": list(rows)}


def _short(column: Any) -> list[Any]:
    """Numbers to five digits, which keeps the page small."""
    if not pa.types.is_floating(column.type):
        return list(column.to_pylist())
    distinct, position = np.unique(column.to_numpy(), return_inverse=True)
    short = [float(f"{each:.5g}") if math.isfinite(each) else None for each in distinct.tolist()]
    return list(np.array(short, object)[position])
