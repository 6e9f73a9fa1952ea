"""The `phenorisk-model` format. Version 2 is version 1 with a checksum."""

import hashlib
import json
from pathlib import Path
from typing import Any

from phenorisk.errors import InputError
from phenorisk.schemas import Row
lazy from phenorisk.model_files.structure import check_structure

FORMAT, FORMAT_VERSION = "phenorisk-model", 2
SCREENING_SEEDS = (
    "screening_features",
    "screening_concept_sets",
    "screening_quantities",
    "screening_units",
)

SCREENING_TASK = "diabetes_screening"


def model_of(fits: list[Row]) -> Row:
    """A file's `model`. A database's screening models share one file, and one list of features."""
    states = {
        fit["design_id"]: {"algorithm": fit["algorithm"], "predictor_kind": fit["predictor_kind"]}
        | json.loads(fit["state"])
        for fit in fits
    }
    if fits[0]["task_id"] != SCREENING_TASK:
        return dict(*states.values())
    features = [each.pop("features") for each in states.values() if "features" in each]
    thresholds = {fit["design_id"]: fit["threshold"] for fit in fits}
    return {
        "algorithm": "screening",
        "models": {"features": next(iter(features), []), **states, "thresholds": thresholds},
    }


def fits_in(document: Row) -> list[Row]:
    """The reverse of `model_of`."""
    model, thresholds = document["model"], {document["design_id"]: None}
    states = {document["design_id"]: model}
    if model["algorithm"] == "screening":
        thresholds = model["models"]["thresholds"]
        # Version 1 named no learner, and each had its design's name.
        shared = {"predictor_kind": "features", "features": model["models"]["features"]}
        states = {name: {"algorithm": name} | shared | model["models"][name] for name in thresholds}
    return [
        {"design_id": name, "threshold": thresholds[name], "state": json.dumps(state)}
        | {key: state[key] for key in ("algorithm", "predictor_kind")}
        for name, state in states.items()
    ]


def with_checksum(document: dict[str, Any]) -> dict[str, Any]:
    """Of the content, so that indentation, line endings and the order of keys do not count."""
    content = {name: value for name, value in document.items() if name != "checksum"}
    as_read = json.loads(json.dumps(content, default=str))
    canonical = json.dumps(as_read, sort_keys=True, separators=(",", ":"))
    return content | {"checksum": f"sha256:{hashlib.sha256(canonical.encode()).hexdigest()}"}


def read_model(path: Path) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(path.read_bytes())
    if document["format"] != FORMAT or document["format_version"] > FORMAT_VERSION:
        raise InputError("its format is not one that this release reads; upgrade phenorisk")
    check_structure(document)
    is_summed = document["format_version"] > 1 or "checksum" in document
    if is_summed and document.get("checksum") != with_checksum(document)["checksum"]:
        raise InputError("it has changed since it was saved, by its checksum; get a fresh copy")
    return document
