"""Test-set figures for each fitted model."""

from dataclasses import replace
from typing import Any

import duckdb
import pyarrow as pa

from phenorisk.engines.access import fetch
from phenorisk.engines.work import TASK, per_group
from phenorisk.evaluation.predicted import auroc_row
from phenorisk.learning.fitting import FITS, KEYS, Row, fit_designs
from phenorisk.learning.predicting import fits_with_test_people, predict
from phenorisk.schemas import schema
from phenorisk.training.people import Relation, StudyTables

AUROCS = pa.schema(
    [
        *KEYS,
        *schema(
            text="coarse_figures",
            count="n_people n_outcomes",
            number="auroc auroc_lower auroc_upper",
        ),
    ]
)
_SHARE = schema(count="n_people_train n_outcomes_train", number="train_share")
LEARNING_FITS = pa.schema([*FITS, *_SHARE])
LEARNING = pa.schema([*KEYS, ("status", pa.string()), *_SHARE, *list(AUROCS)[len(KEYS) :]])


@per_group(TASK, AUROCS)
def measure_aurocs(
    session: duckdb.DuckDBPyConnection, fits: Relation, tables: StudyTables, *, settings: Relation
) -> pa.Table:
    return pa.Table.from_pylist(_with_aurocs(fits, tables, settings), AUROCS)


def _with_aurocs(fits: Relation, tables: StudyTables, settings: Relation) -> list[Row]:
    [(min_cell,)] = settings.select("min_cell_count").fetchall()
    return [
        fit | auroc_row(predict(fit, people), min_cell)
        for fit, people in fits_with_test_people(fits, tables)
    ]


def fit_on_shares(session: Any, *tables: Any, settings: Any) -> Any:
    """Each design fitted again on nested shares of its training people."""
    [chosen] = fetch(settings).to_pylist()
    steps, test_share = chosen["learning_curve_steps"], chosen["test_fraction"]
    last_draws = [test_share + (1 - test_share) * step / steps for step in range(1, steps + 1)]
    return (
        _fit_up_to(session, *tables, last_draws=last_draws)
        if steps
        else LEARNING_FITS.empty_table()
    )


@per_group(TASK, LEARNING_FITS)
def _fit_up_to(
    session: duckdb.DuckDBPyConnection,
    designs: Relation,
    tables: StudyTables,
    last_fits: Relation | None,
    *,
    last_draws: list[float],
) -> pa.Table:
    designs = designs.filter("status = 'ok' and algorithm != 'points'")
    rows = []
    for step, last_draw in enumerate(last_draws, 1):
        fewer = tables.people.filter(f"not is_test and draw <= {last_draw}")
        sizes = fewer.aggregate("database_id, task_id, count(*), count_if(has_outcome)::bigint")
        counts = {row[:2]: row[2:] for row in sizes.fetchall()}
        for fit in fit_designs(
            session, designs, replace(tables, people=fewer), last_fits
        ).to_pylist():
            size = counts.get((fit["database_id"], fit["task_id"]), (0, 0))
            rows.append(fit | dict(zip(_SHARE.names, (*size, step / len(last_draws)), strict=True)))
    return pa.Table.from_pylist(rows, LEARNING_FITS)


@per_group(TASK, LEARNING)
def learning_curves(
    session: duckdb.DuckDBPyConnection, fits: Relation, tables: StudyTables, *, settings: Relation
) -> pa.Table:
    """Every share is judged on the same test set."""
    rows = {
        (*(row[name] for name, _ in KEYS), row["train_share"]): row
        for row in fits.to_arrow_table().to_pylist() + _with_aurocs(fits, tables, settings)
    }
    return pa.Table.from_pylist(list(rows.values()), LEARNING)
