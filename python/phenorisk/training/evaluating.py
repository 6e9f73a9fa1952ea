"""Test-set figures for each fitted model."""

from dataclasses import replace

import duckdb
import pyarrow as pa

from phenorisk.numerics.discrimination import auroc_columns
from phenorisk.training.fitting import KEYS, fit_designs
from phenorisk.training.people import Relation, StudyTables
from phenorisk.training.predicting import fits_with_test_people, ranks
from phenorisk.training.schemas import schema

AUROCS = pa.schema(
    [*KEYS, *((name, pa.float64()) for name in ("auroc", "auroc_lower", "auroc_upper"))]
)


LEARNING = schema(
    text="database_id task_id design_id status",
    count="n_people_train n_outcomes_train",
    number="train_share auroc auroc_lower auroc_upper",
)


def measure_aurocs(fits: Relation, tables: StudyTables) -> pa.Table:
    rows = [
        fit | auroc_columns(ranks(fit, people), people.has_outcome)
        for fit, people in fits_with_test_people(fits, tables)
    ]
    return pa.Table.from_pylist(rows, AUROCS)


def learning_curves(
    session: duckdb.DuckDBPyConnection, designs: Relation, settings: Relation, tables: StudyTables
) -> pa.Table:
    """Each design fitted again on nested shares of its training people, and judged on the same test set."""
    [(steps, test_fraction)] = settings.select("learning_curve_steps, test_fraction").fetchall()
    rows = []
    for step in range(1, steps + 1):
        last_draw = test_fraction + (1 - test_fraction) * step / steps
        fewer = replace(tables, people=tables.people.filter(f"is_test or draw <= {last_draw}"))
        sizes = fewer.people.filter("not is_test").aggregate(
            "database_id, task_id, count(*), count_if(has_outcome)::bigint"
        )
        counts = {row[:2]: row[2:] for row in sizes.fetchall()}
        fits = session.from_arrow(
            fit_designs(session, designs.filter("status = 'ok' and algorithm != 'points'"), fewer)
        )
        aurocs = {
            tuple(row[name] for name, _ in KEYS): row
            for row in measure_aurocs(fits, tables).to_pylist()
        }
        for *key, status in fits.select("database_id, task_id, design_id, status").fetchall():
            people, cases = counts.get(tuple(key[:2]), (0, 0))
            point = {
                "status": status,
                "train_share": step / steps,
                "n_people_train": people,
                "n_outcomes_train": cases,
            }
            rows.append(
                dict(zip(AUROCS.names, key, strict=False)) | aurocs.get(tuple(key), {}) | point
            )
    return pa.Table.from_pylist(rows, LEARNING)
