"""The assessment that the study's models get, for the screening models."""

import duckdb
import numpy as np
import pyarrow as pa

from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import DATABASE, per_group
from phenorisk.evaluation.figures import (
    ASSESSMENTS,
    assess,
    assess_elsewhere,
    paired_differences,
    subgroups,
)
from phenorisk.evaluation.predicted import Predicted
from phenorisk.learning.fitting import Row
from phenorisk.numerics.arrays import Booleans, Mapper
from phenorisk.screening.models import ScreeningModels
from phenorisk.screening.patients import Patients, ScreeningTables
from phenorisk.training.people import Relation

TASK_ID = "diabetes_screening"


def assess_screening(
    database_id: str,
    predicted: dict[str, Predicted],
    guidelines: dict[str, Predicted],
    patients: Patients,
    min_cell: int,
    mapper: Mapper,
) -> list[Row]:
    groups = _subgroups(patients)
    differences = paired_differences(predicted | guidelines, min_cell)
    key = {
        "development_database_id": database_id,
        "database_id": database_id,
        "task_id": TASK_ID,
        "sample": "test",
        "status": "ok",
    }
    assessed = mapper(lambda each: assess(each, min_cell, groups), predicted.values())
    return [
        key | found | {"design_id": name, "differences": differences[name]}
        for name, found in zip(predicted, assessed, strict=True)
    ]


def _subgroups(patients: Patients) -> dict[str, Booleans]:
    ages, sexes = np.full(len(patients), np.nan), np.full(len(patients), "unknown")
    for own, feature in zip(patients.values.T, patients.features, strict=True):
        if feature.feature_id == "age" and feature.kind == "number":
            ages = own
        if feature.feature_id == "sex" and feature.levels:
            sexes = np.array([*feature.levels, "unknown"])[np.nan_to_num(own, nan=-1).astype(int)]
    return subgroups(ages, sexes)


@per_group(DATABASE, ASSESSMENTS)
def validate_screening(
    session: duckdb.DuckDBPyConnection,
    tables: ScreeningTables,
    *,
    stored: Relation,
    settings: Relation,
) -> pa.Table:
    """Each database's models, frozen, on every other database's labelled patients."""
    [(min_cell,)] = settings.select("min_cell_count").fetchall()
    fits = stored.select("database_id, is_saved, models").order("database_id").fetchall()
    rows = []
    with thread_pool(session) as pool:
        for (database_id,) in (
            tables.patients.filter("has_diabetes is not null")
            .select("database_id")
            .distinct()
            .order("1")
            .fetchall()
        ):
            visitors = [
                (origin, text)
                for origin, is_saved, text in fits
                if is_saved or origin != database_id
            ]
            patients = tables.load(database_id, "has_diabetes is not null") if visitors else None
            for origin, text in visitors:
                assert patients is not None
                models = ScreeningModels.from_json(text)
                values = patients.with_features(models.features).values
                is_absent = np.asarray(np.isnan(values).all(axis=0))
                for model_id, risks in models.risks(values, pool.map).items():
                    used = models[model_id].columns
                    missing = [models.features[each].feature_id for each in used if is_absent[each]]
                    rows.append(
                        assess_elsewhere(Predicted(risks, risks, patients.has_outcome), min_cell)
                        | {
                            "development_database_id": origin,
                            "database_id": database_id,
                            "task_id": TASK_ID,
                            "design_id": model_id,
                            "sample": "external",
                        }
                        | {
                            "n_predictors": len(used),
                            "n_predictors_missing": len(missing),
                            "missing_predictors": " ".join(missing) or None,
                        }
                    )
    return pa.Table.from_pylist(rows, ASSESSMENTS)
