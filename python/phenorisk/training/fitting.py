"""Fitting every design of every task, on training people only."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from phenorisk.numerics.arrays import Folds, Mapper
from phenorisk.numerics.boosting import gain_shares, search_boosting
from phenorisk.numerics.lasso import NotConverged
from phenorisk.numerics.lasso_search import search_penalty
from phenorisk.numerics.logistic import fit_line
from phenorisk.training.features import Features
from phenorisk.training.people import People, Relation, StudyTables

Row = dict[str, Any]

KEYS = [("database_id", pa.string()), ("task_id", pa.string()), ("design_id", pa.string())]
_PREDICTOR = [
    ("predictor_id", pa.string()),
    ("coefficient", pa.float64()),
    ("gain_share", pa.float64()),
]
_CANDIDATE = [
    ("penalty", pa.float64()),
    ("max_depth", pa.int32()),
    ("learning_rate", pa.float64()),
    ("n_trees", pa.int32()),
    ("held_out_log_loss", pa.float64()),
    ("is_chosen", pa.bool_()),
]
FITS = pa.schema(
    [
        *KEYS,
        ("algorithm", pa.string()),
        ("predictor_kind", pa.string()),
        ("status", pa.string()),
        ("intercept", pa.float64()),
        ("predictors", pa.list_(pa.struct(_PREDICTOR))),
        ("booster", pa.string()),
        ("candidates", pa.list_(pa.struct(_CANDIDATE))),
    ]
)


def by_task(relation: Relation) -> Iterator[tuple[str, str, list[Row]]]:
    rows = relation.order("database_id, task_id, design_id").to_arrow_table().to_pylist()
    for key, group in groupby(rows, lambda row: (row["database_id"], row["task_id"])):
        yield *key, list(group)


@contextmanager
def thread_pool(session: duckdb.DuckDBPyConnection) -> Iterator[ThreadPoolExecutor]:
    """As many threads as DuckDB has, so that one setting limits both."""
    [(threads,)] = session.sql("select current_setting('threads')").fetchall()
    # BLAS's own threads would make sums depend on their number. Other models may be running, so
    # the limit is left in place.
    threadpool_limits(1, "blas")
    with ThreadPoolExecutor(threads) as pool:
        yield pool


def fit_designs(
    session: duckdb.DuckDBPyConnection, designs: Relation, tables: StudyTables
) -> pa.Table:
    """One task is in memory at a time; its folds and candidates share the cores."""
    fits: list[Row] = []
    tasks = list(by_task(designs))
    with thread_pool(session) as pool:
        for number, (database_id, task_id, rows) in enumerate(tasks, 1):
            progress = f"[{number}/{len(tasks)}] {database_id} {task_id}"
            if rows[0]["status"] != "ok":
                print(f"{progress}: not fitted, {rows[0]['status']}", flush=True)
                fits += rows
                continue
            people = People(tables, database_id, task_id, is_test=False)
            for design in rows:
                started = time.perf_counter()
                fit = design | _fit(design, people, pool.map)
                seconds = time.perf_counter() - started
                print(
                    f"{progress} {design['design_id']}: {fit['status']}, {seconds:.1f} s",
                    flush=True,
                )
                fits.append(fit)
    return pa.Table.from_pylist(fits, FITS)


def _fit(design: Row, people: People, mapper: Mapper) -> Row:
    groups = (people.has_outcome, ~people.has_outcome)
    if min(len(np.unique(people.folds[group])) for group in groups) < 2:
        return {"status": "too few training people to cross-validate"}
    if design["algorithm"] == "points":
        intercept, slope = fit_line(
            people.points(design["design_id"]).astype(float), people.has_outcome
        )
        return {
            "intercept": intercept,
            "predictors": [{"predictor_id": "points", "coefficient": slope}],
        }
    features = people.predictors(design["algorithm"], design["predictor_kind"])
    candidates = usable_predictors(features, design["min_predictor_people"])
    if design["predictor_kind"] in ("phenotypes", "both"):
        listed = set(design["predictor_ids"] or ())
        candidates = [each for each in candidates if is_demographic(each) or each in listed]
    features = features.only(candidates)
    folds = Folds(features.matrix, people.has_outcome, people.folds)
    fit = fit_lasso_design if design["algorithm"] == "lasso" else fit_boosted_design
    return fit(features.predictor_ids, folds, mapper)


def is_demographic(predictor_id: str) -> bool:
    return predictor_id.startswith(("age", "sex:"))


def usable_predictors(features: Features, min_people: int) -> list[str]:
    """Drop the reference levels, and indicators so rare or so common that they single people out."""
    counts = dict(zip(features.predictor_ids, features.n_people.tolist(), strict=True))
    age_bins = [each for each in counts if each.startswith("age:")]
    references = ("sex:male", max(age_bins, key=counts.__getitem__, default=None))
    most = features.matrix.shape[0] - min_people
    return [
        each
        for each, count in counts.items()
        if each == "age" or (min_people <= count <= most and each not in references)
    ]


def fit_lasso_design(predictor_ids: list[str], folds: Folds, mapper: Mapper) -> Row:
    try:
        search = search_penalty(folds, mapper)
    except NotConverged:
        return {"status": "the LASSO did not converge"}
    return {
        "intercept": search.fit.intercept,
        "predictors": [
            {"predictor_id": each, "coefficient": value}
            for each, value in zip(predictor_ids, search.fit.coefficients.tolist(), strict=True)
            if value
        ],
        "candidates": [
            {"penalty": penalty, "held_out_log_loss": loss, "is_chosen": penalty == search.penalty}
            for penalty, loss in search.losses.items()
        ],
    }


def fit_boosted_design(predictor_ids: list[str], folds: Folds, mapper: Mapper) -> Row:
    search = search_boosting(folds, mapper)
    return {
        "booster": search.booster.save_raw("json").decode(),
        "predictors": [
            {"predictor_id": each, "gain_share": share}
            for each, share in zip(predictor_ids, gain_shares(search.booster).tolist(), strict=True)
        ],
        "candidates": [
            vars(each) | {"held_out_log_loss": each.loss, "is_chosen": each is search.chosen}
            for each in search.candidates
        ],
    }
