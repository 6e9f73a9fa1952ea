"""Judging `predictions` on each task's test set. Nothing here sees a model."""

from collections.abc import Iterator
from functools import partial

import duckdb
import numpy as np
import pyarrow as pa

from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import per_task
from phenorisk.evaluation.figures import ASSESSMENTS, assess, paired_differences, subgroups
from phenorisk.evaluation.predicted import AUROC_COLUMNS, Predicted, auroc_row, min_cell_of
from phenorisk.learning.examples import Examples, Relation, Tables, of_task
from phenorisk.schemas import schema
from phenorisk.sql import literal

AUROCS = pa.schema([*schema(text="database_id task_id design_id"), *AUROC_COLUMNS])


def predicted_for(examples: Examples, predictions: Relation) -> dict[str, Predicted]:
    """By design, in the order of the examples."""
    own = of_task(predictions, examples.database_id, examples.task_id).filter("sample = 'test'")
    found = {}
    for (design_id,) in own.select("design_id").distinct().order("all").fetchall():
        rows = own.filter(f"design_id = {literal(design_id)}").select(
            "snapshot_id, risk, coalesce(score, risk)"
        )
        snapshots, *columns = rows.fetchnumpy().values()
        in_order = np.argsort(examples.rows_of(snapshots))
        risks, ranks = (np.asarray(each)[in_order] for each in columns)
        found[design_id] = Predicted(risks, ranks, examples.has_outcome, examples.weights)
    return found


def _test_sets(
    predictions: Relation, examples: Relation, settings: Relation
) -> Iterator[tuple[Examples, dict[str, Predicted]]]:
    """Saved models have no test set here, and are judged as in any other database."""
    if not settings.filter("is_applying_saved_models").fetchall():
        tasks = (
            predictions.filter("sample = 'test'")
            .select("database_id, task_id")
            .distinct()
            .order("all")
        )
        for database_id, task_id in tasks.fetchall():
            people = Examples(Tables(examples), database_id, task_id, "test")
            yield people, predicted_for(people, predictions)


@per_task(AUROCS)
def measure_aurocs(
    session: duckdb.DuckDBPyConnection,
    predictions: Relation,
    examples: Relation,
    *,
    settings: Relation,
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
    session: duckdb.DuckDBPyConnection,
    predictions: Relation,
    examples: Relation,
    *,
    settings: Relation,
) -> pa.Table:
    min_cell, rows = min_cell_of(settings), []
    with thread_pool(session) as pool:
        for people, predicted in _test_sets(predictions, examples, settings):
            groups = subgroups(*(people.rows[name].to_numpy() for name in ("age", "sex")))
            differences = paired_differences(predicted, min_cell)
            assessed = pool.map(
                partial(assess, min_cell=min_cell, groups=groups), predicted.values()
            )
            rows += [
                people.key
                | found
                | {"design_id": name, "sample": "test", "differences": differences[name]}
                for name, found in zip(predicted, assessed, strict=True)
            ]
    return pa.Table.from_pylist(rows, ASSESSMENTS)
