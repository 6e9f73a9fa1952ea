"""Judging `predictions` on each task's test set. Nothing here sees a model."""

from collections.abc import Iterator
from functools import partial

import pyarrow as pa

from phenorisk.engines.access import Session
from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import per_task
from phenorisk.evaluation.figures import ASSESSMENTS, assess, paired_differences, pooled, subgroups
from phenorisk.evaluation.predicted import AUROC_COLUMNS, Predicted, auroc_row, min_cell_of
from phenorisk.learning.examples import Examples, Relation, Tables
from phenorisk.schemas import schema

AUROCS = pa.schema([*schema(text="database_id task_id design_id"), *AUROC_COLUMNS])


def predicted_for(examples: Examples, predictions: Relation) -> dict[str, Predicted]:
    """By design, in the order of the examples."""
    tested = predictions.filter("sample = 'test'")
    found = examples.by_model(tested, "design_id", "risk, coalesce(score, risk)")
    return {name: Predicted.of(examples, *each) for name, each in found.items()}


def _test_sets(
    predictions: Relation, examples: Relation, settings: Relation
) -> Iterator[tuple[Examples, dict[str, Predicted]]]:
    """Saved models have no test set here, and are judged as in any other database."""
    if not settings.filter("is_applying_saved_models").fetchall():
        tasks = predictions.filter("sample = 'test'").select("database_id, task_id").distinct()
        for database_id, task_id in tasks.order("all").fetchall():
            people = Examples(Tables(examples), database_id, task_id, "test")
            yield people, predicted_for(people, predictions)


@per_task(AUROCS)
def measure_aurocs(
    session: Session, predictions: Relation, examples: Relation, *, settings: Relation
) -> pa.Table:
    min_cell = min_cell_of(settings)
    rows = [
        people.key | {"design_id": design_id} | auroc_row(own, min_cell)
        for people, predicted in _test_sets(predictions, examples, settings)
        for design_id, own in predicted.items()
    ]
    return pa.Table.from_pylist(rows, AUROCS)


@per_task(ASSESSMENTS)
def assess_test_sets(
    session: Session, predictions: Relation, examples: Relation, *, settings: Relation
) -> pa.Table:
    min_cell, rows = min_cell_of(settings), []
    with thread_pool(session) as pool:
        for people, predicted in _test_sets(predictions, examples, settings):
            groups = subgroups(*(people.rows[name].to_numpy() for name in ("age", "sex")))
            if people.persons is not None:
                groups = pooled(groups, people.persons, people.has_outcome, min_cell)
            differences = paired_differences(predicted, min_cell)
            assessed = pool.map(
                partial(assess, min_cell=min_cell, groups=groups), predicted.values()
            )
            for name, found in zip(predicted, assessed, strict=True):
                key = {"design_id": name, "sample": "test", "differences": differences[name]}
                rows.append(people.key | key | found)
    return pa.Table.from_pylist(rows, ASSESSMENTS)
