"""Curves whose every point is a model of its own: by number of predictors, or of training people."""

from dataclasses import replace
from typing import Any

import pyarrow as pa

from phenorisk.engines.access import Session, fetch
from phenorisk.engines.work import per_task
from phenorisk.evaluation.predicted import AUROC_COLUMNS, Predicted, auroc_row
from phenorisk.learning.examples import Examples, Relation, Tables
from phenorisk.learning.fitting import FITS, by_task, fit_designs
from phenorisk.learning.learner import restore
from phenorisk.schemas import schema

POINTS = pa.schema(
    [*FITS, *AUROC_COLUMNS, *schema(count="n_people_train n_outcomes_train", number="train_share")]
)


@per_task(POINTS)
def fit_and_judge(
    session: Session,
    designs: Relation,
    tables: Tables,
    last_fits: Relation | None,
    *,
    settings: Relation,
    shares: list[float],
) -> pa.Table:
    """On nested shares of the training people. Every share is judged on the same test set."""
    [(test_share, min_cell)] = settings.select("test_fraction, min_cell_count").fetchall()
    rows = []
    for share in shares:
        last_draw = test_share + (1 - test_share) * share
        fewer = replace(
            tables, examples=tables.examples.filter(f"sample != 'train' or draw <= {last_draw}")
        )
        sizes = fewer.examples.filter("sample = 'train'").aggregate(
            "database_id, task_id, count(*), count_if(has_outcome)::bigint"
        )
        counts = {row[:2]: row[2:] for row in sizes.fetchall()}
        fitted = session.from_arrow(fit_designs(session, designs, fewer, last_fits))
        for task, fits in by_task(fitted):
            people = Examples(tables, task[0], task[1], "test")
            n_people, n_cases = counts.get(task, (0, 0))
            size = {"n_people_train": n_people, "n_outcomes_train": n_cases, "train_share": share}
            for fit in fits:
                if fit["status"] == "ok" and len(people):
                    predicted = Predicted.by(restore(fit), people.predictors(fit), people)
                    fit |= auroc_row(predicted, min_cell)
                rows.append(fit | size)
    return pa.Table.from_pylist(rows, POINTS)


def learning_curves(session: Any, designs: Any, *tables: Any, settings: Any) -> Any:
    [steps] = fetch(settings)["learning_curve_steps"].to_pylist()
    if not steps:
        return POINTS.empty_table()
    chosen = designs.filter("status = 'ok' and part = 'study' and predictor_kind != 'score'")
    shares = [(step + 1) / steps for step in range(steps)]
    return fit_and_judge(session, chosen, *tables, settings=settings, shares=shares)
