"""Writing each fitted model as one JSON file that holds all that applying it needs."""

import json
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from phenorisk.engines.access import fetch_sorted
from phenorisk.model_files import format
from phenorisk.model_files.format import SCREENING_SEEDS, SCREENING_TASK
from phenorisk.schemas import Row
from phenorisk.sharing.file_names import file_name

_COHORT_SEEDS = ("cohort_definitions", "cohort_rules", "cohort_concept_sets")
_TASK_COLUMNS = (
    "task_id task_name target_id outcome_id target_source outcome_source risk_start_day risk_end_day "
    "prior_observation_days prior_outcome_days min_days_at_risk sample_size score_ids "
    "index_at entries exclude_prior_outcome first_index_date last_index_date"
)


def write_models(folder: Path, parts: dict[str, Any], settings: Row, run_id: str) -> list[Row]:
    """Returns what the files hold, and the saved models being applied, for the report."""
    folder.mkdir()
    rows = {name: fetch_sorted(relation).to_pylist() for name, relation in parts.items()}
    origins = {(row["database_id"], row["task_id"]): row for row in rows["origins"]}
    files = defaultdict(list)
    for fit in rows["models"]:
        design_id = "models" if fit["task_id"] == SCREENING_TASK else fit["design_id"]
        files[fit["database_id"], fit["task_id"], design_id].append(fit)
    documents = []
    for (database_id, task_id, design_id), fits in files.items():
        key = {"database_id": database_id, "task_id": task_id, "design_id": design_id}
        model = format.model_of(fits)
        if fits[0]["stage"] == "saved":
            documents.append(key | {"model": model})
            continue
        origin = origins[database_id, task_id]
        document = {
            "format": format.FORMAT,
            "format_version": format.FORMAT_VERSION,
            "phenorisk_version": version("phenorisk"),
            "run_id": run_id,
            **key,
            "is_synthetic": origin["is_synthetic"],
            "data_fingerprint": origin["data_fingerprint"],
            "settings": settings,
            "model": model,
            "seeds": _seeds(fits[0], origin, settings, rows),
        }
        path = folder.joinpath(*map(file_name, key.values()))
        path.parent.mkdir(parents=True, exist_ok=True)
        text = _readable(format.with_checksum(document))
        path.with_name(f"{path.name}.json").write_text(text + "\n", encoding="utf-8")
        documents.append(document)
    return documents


def _seeds(fit: Row, task: Row, settings: Row, rows: dict[str, list[Row]]) -> dict[str, list[Row]]:
    if fit["task_id"] == SCREENING_TASK:
        return _screening_seeds(settings, rows)
    if task["is_flat"]:
        own = {"task_id": task["task_id"], "horizon": task["flat_horizon"]}
        return {"flat_tasks": _filled([own])} | {name: [] for name in _COHORT_SEEDS}
    return _study_seeds(fit, task, rows)


def _screening_seeds(settings: Row, rows: dict[str, list[Row]]) -> dict[str, list[Row]]:
    cohorts = (settings["screening_entry_cohort_id"], settings["screening_diagnosis_cohort_id"])
    return {name: _filled(rows[name]) for name in SCREENING_SEEDS} | {
        name: _filled([row for row in rows[name] if row["cohort_id"] in cohorts])
        for name in _COHORT_SEEDS
    }


def _study_seeds(fit: Row, task: Row, rows: dict[str, list[Row]]) -> dict[str, list[Row]]:
    ids = dict.fromkeys(each["predictor_id"] for each in fit["terms"])
    phenotypes = [int(each.split(":")[1]) for each in ids if each.startswith("phenotype:")]
    seeded = (role for role in ("target", "outcome") if task[f"{role}_source"] == "seeds")
    cohorts = {*phenotypes, *(task[f"{role}_id"] for role in seeded)}
    scores = (task["score_ids"] or "").split()
    sets = {row["concept_set_id"] for row in rows["score_criteria"] if row["score_id"] in scores}
    wanted = {
        **dict.fromkeys(_COHORT_SEEDS, ("cohort_id", cohorts)),
        **dict.fromkeys(("score_components", "score_criteria"), ("score_id", set(scores))),
        "score_concept_sets": ("concept_set_id", sets),
    }
    return {
        "tasks": _filled([{name: task[name] for name in _TASK_COLUMNS.split()}]),
        "predictor_sets": [{"set_id": "saved", "cohort_id": each} for each in phenotypes],
    } | {
        name: _filled([row for row in rows[name] if row[column] in ids])
        for name, (column, ids) in wanted.items()
    }


def _filled(rows: list[Row]) -> list[Row]:
    return [
        {name: value for name, value in row.items() if value is not None and name != "is_reviewed"}
        for row in rows
    ]


def _readable(value: Any, depth: int = 0) -> str:
    """JSON with one line for each seed row or predictor."""
    if depth >= 3 or not value or not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    indent = "\n" + "  " * depth
    if isinstance(value, list):
        return f"[{','.join(f'{indent}  {_readable(each, depth + 1)}' for each in value)}{indent}]"
    items = (f"{indent}  {json.dumps(key)}: {_readable(value[key], depth + 1)}" for key in value)
    return "{" + ",".join(items) + indent + "}"
