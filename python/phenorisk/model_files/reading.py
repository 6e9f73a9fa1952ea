"""`PHENORISK_MODELS`: applying another build's models, by the definitions that they carry."""

import json
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

import duckdb
import pyarrow as pa

from phenorisk.errors import InputError, blaming
from phenorisk.learning.finding import learner_files, own_file_digest
from phenorisk.model_files.definitions import SavedDefinitions
from phenorisk.model_files.format import SCREENING_TASK, fits_in, read_model
from phenorisk.schemas import Row, rows_of, schema
from phenorisk.sharing.folder import LISTING
from phenorisk.sql import store

# These say who is screened and what the label is.
SCREENING_SETTINGS = (
    "screening_entry_cohort_id", "screening_diagnosis_cohort_id", "screening_min_age", "screening_max_age",
    "screening_horizon_days", "screening_min_follow_up_days", "screening_max_visit_gap_days",
    "screening_abnormal_results",
)  # fmt: skip
_SCHEMA = schema(
    text="database_id task_id design_id algorithm predictor_kind state screening_settings "
    "data_fingerprint lost_to_follow_up",
    count="phenotype_lookback_days min_cell_count",
    number="threshold",
    flag="is_synthetic",
    features=rows_of(text="feature_id"),
)


def _columns_of(model: Row) -> list[str]:
    """The columns of a flat table that a model uses, and its levels, as in `race:asian`."""
    used = (
        each["predictor_id"]
        for each in model.get("predictors", ())
        if each["coefficient"] or each["gain_share"]
    )
    scaled = model.get("scales", {})
    columns = {column if (column := each.split(":")[0]) in scaled else each for each in used}
    for each in model.get("features", ()):
        name = each["feature_id"]
        columns |= {f"{name}:{level}" for level in each["levels"]} or {name}
    return sorted(columns)


class SavedModels:
    def __init__(self, location: Path | None) -> None:
        self.rows: list[Row] = []
        self.definitions = SavedDefinitions()
        self._kinds: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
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
        settings, keys = document["settings"], ("database_id", "task_id", "design_id")
        shared = document | {
            name: settings[name] for name in ("phenotype_lookback_days", "min_cell_count")
        }
        shared["lost_to_follow_up"] = settings.get("lost_to_follow_up", "non_case")
        if document["task_id"] == SCREENING_TASK:
            shared["features"] = document["model"]["models"]["features"]
            shared["screening_settings"] = ", ".join(
                f"{name}: {json.dumps(settings[name])}" for name in SCREENING_SETTINGS
            )
        fits = [shared | each for each in fits_in(document)]
        if "flat_tasks" in document["seeds"]:
            used = _columns_of(document["model"])
            fits[0]["features"] = [{"feature_id": each} for each in used]
            for column in {each.split(":")[0] for each in used}:
                self._kinds[document["task_id"], column].add(document["model"]["kinds"][column])
        for row in pa.Table.from_pylist(fits, _SCHEMA).to_pylist():
            if row["algorithm"] not in learner_files():
                raise InputError(
                    f"it needs the learner {row['algorithm']}; put that file in learners/"
                )
            if json.loads(row["state"]).get("learner_sha256") != own_file_digest(row["algorithm"]):
                raise InputError(
                    f"it was fitted with another version of learners/{row['algorithm']}.py; use that"
                )
            if any(all(each[key] == row[key] for key in keys) for each in self.rows):
                raise InputError(
                    "another file has the same database, task and design; apply them apart"
                )
            if {each["phenotype_lookback_days"] for each in self.rows} - {
                row["phenotype_lookback_days"]
            }:
                raise InputError(
                    "another file has a different phenotype look-back; apply them apart"
                )
            self.rows.append(row)
        self.definitions.add(document["seeds"])

    def kinds(self, task_ids: Collection[str]) -> tuple[tuple[str, str], ...]:
        """What each column of a flat table was in training, where those tasks' models agree."""
        found: defaultdict[str, set[str]] = defaultdict(set)
        for (task_id, column), kinds in self._kinds.items():
            found[column] |= kinds if task_id in task_ids else set()
        return tuple(sorted((name, min(kinds)) for name, kinds in found.items() if len(kinds) == 1))

    def mount(self, connection: duckdb.DuckDBPyConnection) -> None:
        store(connection, "saved_models", pa.Table.from_pylist(self.rows, _SCHEMA))
        store(connection, "learners", pa.table({"algorithm": list(learner_files())}))
        self.definitions.mount(connection)
