"""`PHENORISK_MODELS`: applying another build's models, by the definitions that they carry."""

import json
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from phenorisk.errors import InputError, blaming
from phenorisk.model_files.definitions import SavedDefinitions
from phenorisk.model_files.format import read_model
from phenorisk.schemas import rows_of, schema
from phenorisk.sharing.folder import LISTING

Row = dict[str, Any]

# These say who is screened and what the label is.
SCREENING_SETTINGS = (
    "screening_entry_cohort_id", "screening_diagnosis_cohort_id", "screening_min_age", "screening_max_age",
    "screening_horizon_days", "screening_min_follow_up_days", "screening_max_visit_gap_days",
    "screening_abnormal_results",
)  # fmt: skip
_SCHEMA = schema(
    text="database_id task_id design_id algorithm predictor_kind booster models screening_settings",
    count="phenotype_lookback_days",
    number="intercept",
    flag="is_synthetic",
    predictors=rows_of(text="predictor_id", number="coefficient gain_share"),
)


class SavedModels:
    def __init__(self, location: Path | None) -> None:
        self.rows: list[Row] = []
        self.definitions = SavedDefinitions()
        if location is None:
            return
        if (location / "models" / LISTING).exists():
            location /= "models"  # An output folder, whose `earlier/` holds models too.
        for path in [location] if location.is_file() else sorted(location.rglob("*.json")):
            with blaming(f"Saved model {path}"):
                try:
                    self._add(read_model(path))
                except (AttributeError, KeyError, TypeError, ValueError) as error:
                    raise InputError(f"not a whole model file ({error!r})") from None
        if not self.rows:
            raise InputError(f"PHENORISK_MODELS: there is no model file at {location}")

    def _add(self, document: Row) -> None:
        model = document["model"]
        row = document | model | {
            "phenotype_lookback_days": document["settings"]["phenotype_lookback_days"],
            **{name: model.get(name) and json.dumps(model[name]) for name in ("booster", "models")},
        }  # fmt: skip
        if model["algorithm"] == "screening":
            row["predictors"] = [
                {"predictor_id": each["feature_id"]} for each in model["models"]["features"]
            ]
            row["screening_settings"] = ", ".join(
                f"{name}: {json.dumps(document['settings'][name])}" for name in SCREENING_SETTINGS
            )
        pa.Table.from_pylist([row], _SCHEMA)
        keys = ("database_id", "task_id", "design_id")
        if any(all(each[key] == row[key] for key in keys) for each in self.rows):
            raise InputError(
                "another file has the same database, task and design; apply them apart"
            )
        if self.rows and self.rows[0]["phenotype_lookback_days"] != row["phenotype_lookback_days"]:
            raise InputError("another file has a different phenotype look-back; apply them apart")
        self.rows.append({name: row.get(name) for name in _SCHEMA.names})
        self.definitions.add(document["seeds"])

    def mount(self, connection: duckdb.DuckDBPyConnection) -> None:
        connection.register("saved_rows", pa.Table.from_pylist(self.rows, _SCHEMA))
        connection.execute("create or replace table cdm.saved_models as from saved_rows")
        connection.unregister("saved_rows")
        self.definitions.mount(connection)
