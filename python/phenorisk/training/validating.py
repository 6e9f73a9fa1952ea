"""Assessing the study's models: where they were fitted, and frozen in every other database."""

from collections import defaultdict
from functools import partial

import duckdb
import numpy as np
import pyarrow as pa
from scipy.special import expit

from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import TASK, per_group
from phenorisk.evaluation.figures import (
    ASSESSMENTS,
    assess,
    assess_elsewhere,
    paired_differences,
    subgroups,
)
from phenorisk.learning.fitting import Row, by_task, is_demographic
from phenorisk.learning.predicting import predict
from phenorisk.numerics.arrays import Floats, Outcomes
from phenorisk.numerics.lasso import NotConverged, as_matrix, fit_lasso
from phenorisk.training.people import People, Relation, StudyTables

# Only enough to keep a coefficient finite where its predictor splits the cases off.
_REFIT_PENALTY = 0.01


@per_group(TASK, ASSESSMENTS)
def assess_models(
    session: duckdb.DuckDBPyConnection, fits: Relation, tables: StudyTables, *, settings: Relation
) -> pa.Table:
    [(min_cell,)] = settings.select("min_cell_count").fetchall()
    rows = []
    with thread_pool(session) as pool:
        for database_id, task_id, models in by_task(fits.filter("status = 'ok'")):
            for sample in ("test", "train"):
                people, is_test = (
                    People(tables, database_id, task_id, sample == "test"),
                    sample == "test",
                )
                predicted = {
                    fit["design_id"]: predict(fit, people) for fit in models if len(people)
                }
                groups = subgroups(people.ages, people.sexes) if is_test else None
                judge = partial(assess, min_cell=min_cell, groups=groups)
                differences = paired_differences(predicted if is_test else {}, min_cell)
                key = {
                    "development_database_id": database_id,
                    "database_id": database_id,
                    "task_id": task_id,
                    "sample": sample,
                }
                rows += [
                    key
                    | found
                    | {"design_id": name, "status": "ok", "differences": differences.get(name)}
                    for name, found in zip(
                        predicted, pool.map(judge, predicted.values()), strict=True
                    )
                ]
    return pa.Table.from_pylist(rows, ASSESSMENTS)


@per_group(TASK, ASSESSMENTS)
def validate_externally(
    session: duckdb.DuckDBPyConnection,
    statuses: Relation,
    tables: StudyTables,
    *,
    models: Relation,
    settings: Relation,
) -> pa.Table:
    """On a database's whole study population, since none of it was used to fit these models."""
    [(min_cell,)] = settings.select("min_cell_count").fetchall()
    by_task_id = defaultdict(list)
    for fit in models.order("database_id, design_id").to_arrow_table().to_pylist():
        by_task_id[fit["task_id"]].append(fit)
    rows = []
    with thread_pool(session) as pool:
        for database_id, task_id, status in (
            statuses.select("database_id, task_id, status").order("1, 2").fetchall()
        ):
            visitors = [
                fit
                for fit in by_task_id[task_id]
                if fit["is_saved"] or fit["database_id"] != database_id
            ]
            if not visitors:
                continue
            people = People(tables, database_id, task_id, None)
            jobs = []
            for fit in visitors:
                row = {
                    "development_database_id": fit["database_id"],
                    "database_id": database_id,
                    "task_id": task_id,
                    "design_id": fit["design_id"],
                    "sample": "external",
                }
                if fit["status"] != "ok" or not len(people):
                    rows.append(
                        row
                        | {
                            "status": status
                            if fit["status"] == "ok"
                            else f"no model: {fit['status']}"
                        }
                    )
                else:
                    jobs.append(
                        (
                            row | _lacking(fit, people),
                            pool.submit(
                                assess_elsewhere,
                                predict(fit, people),
                                min_cell,
                                _refitted(fit, people),
                            ),
                        )
                    )
            rows += [row | job.result() for row, job in jobs]
    return pa.Table.from_pylist(rows, ASSESSMENTS)


def _lacking(fit: Row, people: People) -> Row:
    used = [
        each["predictor_id"]
        for each in fit["predictors"]
        if each["coefficient"] or each["gain_share"]
    ]
    present = (
        {"points"}
        if fit["algorithm"] == "points"
        else set(people.predictors(fit["algorithm"], fit["predictor_kind"]).predictor_ids)
    )
    missing = [each for each in used if each not in present and not is_demographic(each)]
    return {
        "n_predictors": len(used),
        "n_predictors_missing": len(missing),
        "missing_predictors": " ".join(missing) or None,
    }


def _refitted(fit: Row, people: People) -> Floats | None:
    """The risks with the model's own predictors estimated afresh. Thousands of codes would only overfit."""
    if (
        fit["algorithm"] != "lasso"
        or fit["predictor_kind"] == "codes"
        or people.has_outcome.all()
        or not people.has_outcome.any()
    ):
        return None
    features = people.predictors("lasso", fit["predictor_kind"]).only(
        [each["predictor_id"] for each in fit["predictors"]]
    )
    matrix = as_matrix(features.matrix)
    try:
        refit = fit_lasso(
            matrix,
            Outcomes(people.has_outcome.astype(float), np.ones(len(people))),
            _REFIT_PENALTY,
            tolerance=1,
        )
    except NotConverged:
        return None
    return np.asarray(expit(refit.log_odds(matrix)))
