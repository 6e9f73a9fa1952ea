"""Judging models on other people than their test set: those they were fitted on, and other databases'.

These risks grow with the square of the number of databases, so they are not stored.
"""

from functools import cache, partial

import pyarrow as pa

from phenorisk.engines.access import Session, rows_in
from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import per_task
from phenorisk.evaluation.figures import ASSESSMENTS, assess, assess_elsewhere
from phenorisk.evaluation.predicted import Predicted, min_cell_of
from phenorisk.learning.examples import Examples, Relation, Tables
from phenorisk.learning.learner import restore
from phenorisk.learning.predictors import Predictors
from phenorisk.schemas import Row


@per_task(ASSESSMENTS)
def assess_on_other_people(
    session: Session, statuses: Relation, tables: Tables, *, models: Relation, settings: Relation
) -> pa.Table:
    min_cell, kept = (
        min_cell_of(settings),
        rows_in(models.filter("is_kept"), "database_id, design_id"),
    )
    rows = []
    with thread_pool(session) as pool:
        for task in rows_in(statuses, "database_id, task_id"):
            examples = cache(partial(Examples, tables, task["database_id"], task["task_id"]))
            jobs = []
            for model in (each for each in kept if each["task_id"] == task["task_id"]):
                is_own = model["stage"] != "saved" and model["database_id"] == task["database_id"]
                if is_own and (model["status"] != "ok" or task["part"] != "study"):
                    continue
                # Elsewhere none of the people was used to fit the model, so all of them judge it.
                people = examples("train") if is_own else examples("train", "test")
                row = people.key | {
                    "development_database_id": model["database_id"],
                    "design_id": model["design_id"],
                    "sample": "train" if is_own else "external",
                    "is_synthetic": model["is_synthetic"] or task["is_synthetic"],
                }
                if model["status"] != "ok":
                    rows.append(row | {"status": f"no model: {model['status']}"})
                elif not len(people) or task["longest_horizon_days"] is not None:
                    rows.append(row | {"status": task["status"]})
                else:
                    X = people.predictors(model)
                    jobs.append((row, pool.submit(_judge, model, X, people, min_cell, is_own)))
            rows += [row | job.result() for row, job in jobs]
    return pa.Table.from_pylist(rows, ASSESSMENTS)


def _judge(model: Row, X: Predictors, people: Examples, min_cell: int, is_own: bool) -> Row:
    learner = restore(model)
    predicted = Predicted.by(learner, X, people)
    if is_own:
        return assess(predicted, min_cell)
    # Thousands of codes estimated afresh would only overfit.
    can_refit = predicted.has_both and model["predictor_kind"] != "codes"
    missing = learner.lacking(X)
    refitted = learner.refitted_risks(X, people.has_outcome, people.weights) if can_refit else None
    return assess_elsewhere(predicted, min_cell, refitted) | {
        "n_predictors": len({each["predictor_id"] for each in learner.terms() if each["is_used"]}),
        "n_predictors_missing": len(missing),
        "missing_predictors": " ".join(missing) or None,
    }
