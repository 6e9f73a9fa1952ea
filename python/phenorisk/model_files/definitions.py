"""The seed rows that saved models carry, as the source `saved_definitions`."""

import hashlib
import json
from collections import defaultdict

import duckdb
import pyarrow as pa

from phenorisk.errors import InputError
from phenorisk.model_files.format import SCREENING_SEEDS
from phenorisk.schemas import Row, schema
from phenorisk.sql import store

# The column that names the thing which a seed's rows define.
_DEFINES = {
    **dict.fromkeys(("tasks", "flat_tasks"), "task_id"),
    **dict.fromkeys(
        ("predictor_sets", "cohort_definitions", "cohort_rules", "cohort_concept_sets"), "cohort_id"
    ),
    **dict.fromkeys(("score_components", "score_criteria"), "score_id"),
    "screening_features": "feature_id",
    **dict.fromkeys(("score_concept_sets", *SCREENING_SEEDS[1:]), "concept_set_id"),
}
_SCHEMA = schema(text="seed_name defined_id origin", fields=pa.map_(pa.string(), pa.string()))


class SavedDefinitions:
    def __init__(self) -> None:
        self._rows: dict[tuple[str, str], list[Row]] = {}

    def add(self, seeds: dict[str, list[Row]]) -> None:
        """One model file's. What several files define alike is kept once."""
        own = defaultdict(list)
        for seed, rows in seeds.items():
            for row in rows:
                own[seed, str(row[_DEFINES[seed]])].append(row)
        for (seed, name), rows in own.items():
            if self._rows.setdefault((seed, name), rows) != rows:
                raise InputError(
                    f"another file defines {_DEFINES[seed]} {name} differently; apply them apart"
                )

    def mount(self, connection: duckdb.DuckDBPyConnection) -> None:
        """They also mark the inputs' `origin`, by which a partial build knows that they changed."""
        origin = hashlib.sha256(json.dumps(sorted(self._rows.items())).encode()).hexdigest()
        rows = [
            {
                "seed_name": seed,
                "defined_id": name,
                "origin": origin,
                # Named in full, since an engine may cast a value before it filters on the seed.
                "fields": [(f"{seed}.{column}", str(value)) for column, value in row.items()],
            }
            for (seed, name), definition in self._rows.items()
            for row in definition
        ]
        store(connection, "saved_definitions", pa.Table.from_pylist(rows, _SCHEMA))
        if rows:
            connection.execute("update cdm.inputs set origin = md5(origin || ?)", [origin])
