"""Fitting every design of every task, on training people only."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import groupby, product
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import TASK, per_group
from phenorisk.learning.reuse import by_key, fit_key
from phenorisk.numerics.arrays import Booleans, Floats, Folds, Integers, Mapper
from phenorisk.numerics.boosting import DEPTHS, LEARNING_RATES, search_boosting
from phenorisk.numerics.lasso import LinearFit, NotConverged
from phenorisk.numerics.lasso_search import search_penalty
from phenorisk.numerics.logistic import fit_line
from phenorisk.numerics.rounding import smallest_cell
from phenorisk.numerics.solvable import coarse_fit, is_solvable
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
        ("fit_key", pa.string()),
    ]
)
# A second design keeps the cores busy while the first is in a step that uses one.
_DESIGNS_AT_ONCE = 2


def by_task(relation: Relation) -> Iterator[tuple[str, str, list[Row]]]:
    rows = relation.order("database_id, task_id, design_id").to_arrow_table().to_pylist()
    for key, group in groupby(rows, lambda row: (row["database_id"], row["task_id"])):
        yield *key, list(group)


@per_group(TASK, FITS)
def fit_designs(
    session: duckdb.DuckDBPyConnection,
    designs: Relation,
    tables: StudyTables,
    last_fits: Relation | None,
) -> pa.Table:
    kept = by_key(last_fits, "status, intercept, predictors, booster, candidates")
    fits: list[Row] = []
    jobs: list[Future[Row]] = []
    tasks = list(by_task(designs))
    with thread_pool(session) as pool, ThreadPoolExecutor(_DESIGNS_AT_ONCE) as searches:
        for number, (database_id, task_id, rows) in enumerate(tasks, 1):
            progress = f"[{number}/{len(tasks)}] {database_id} {task_id}"
            if rows[0]["status"] != "ok":
                _say(f"{progress}: not fitted, {rows[0]['status']}")
                fits += rows
                continue
            people = People(tables, database_id, task_id, is_test=False)
            for design in sorted(rows, key=lambda each: each["algorithm"] != "xgboost"):
                key, fit = _prepare(design, people, pool.map)
                label = f"{progress} {design['design_id']}"
                if key in kept:
                    _say(f"{label}: unchanged, so not fitted again")
                    fits.append(design | kept[key])
                    continue
                # Otherwise every task's predictors would wait in memory.
                while len(running := [job for job in jobs if not job.done()]) >= _DESIGNS_AT_ONCE:
                    wait(running, return_when=FIRST_COMPLETED)
                jobs.append(searches.submit(_run, label, design | {"fit_key": key}, fit))
    return pa.Table.from_pylist(fits + [job.result() for job in jobs], FITS)


def warm_up() -> None:
    """A tiny fit, since the first one also loads numba and its compiled kernels."""
    rows = np.arange(12)
    search_penalty(Folds(Features.levels("", rows % 3).matrix, rows < 6, rows % 2))


def _say(line: str) -> None:
    """In one write, so that threads do not mix their lines."""
    print(f"{line}\n", end="", flush=True)


def _run(label: str, design: Row, fit: Callable[[], Row]) -> Row:
    started = time.perf_counter()
    row = design | fit()
    _say(f"{label}: {row['status']}, {time.perf_counter() - started:.1f} s")
    return row


def _prepare(design: Row, people: People, mapper: Mapper) -> tuple[str | None, Callable[[], Row]]:
    """Fetches a design's data. Returns their key, and the fit, which reads nothing more."""
    algorithm, has_outcome, fold = design["algorithm"], people.has_outcome, people.folds
    min_cell = design["min_cell_count"]
    if min(len(np.unique(fold[group])) for group in (has_outcome, ~has_outcome)) < 2:
        return None, lambda: {"status": "too few training people to cross-validate"}
    if algorithm == "points":
        points = people.points(design["design_id"]).astype(float)
        key = fit_key((algorithm, min_cell), points, has_outcome)
        return key, partial(fit_points_design, points, has_outcome, min_cell)
    features = people.predictors(algorithm, design["predictor_kind"])
    ids = usable_predictors(features, design["min_predictor_people"])
    if design["predictor_kind"] in ("phenotypes", "both"):
        listed = set(design["predictor_ids"] or ())
        ids = [each for each in ids if is_demographic(each) or each in listed]
    matrix = features.only(ids).matrix
    fit = fit_lasso_design if algorithm == "lasso" else fit_boosted_design
    arrays = (matrix.indptr, matrix.indices, matrix.data, has_outcome, fold)
    return (
        fit_key((algorithm, ids, min_cell), *arrays),
        partial(fit, ids, matrix, has_outcome, fold, min_cell, mapper),
    )


def fit_points_design(points: Floats, has_outcome: Booleans, min_cell: int) -> Row:
    intercept, slope = fit_line(points, has_outcome)
    fit = LinearFit(intercept, np.array([slope]))
    if (smallest_cell(points, has_outcome) or min_cell) < min_cell:
        fit = coarse_fit(fit)
    return {
        "intercept": fit.intercept,
        "predictors": [{"predictor_id": "points", "coefficient": float(fit.coefficients[0])}],
    }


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


def fit_lasso_design(
    predictor_ids: list[str],
    matrix: Any,
    has_outcome: Booleans,
    fold: Integers,
    min_cell: int,
    mapper: Mapper,
) -> Row:
    try:
        search = search_penalty(Folds(matrix, has_outcome, fold), mapper)
    except NotConverged:
        return {"status": "the LASSO did not converge"}
    fit = search.fit
    if is_solvable(fit, matrix, has_outcome, min_cell):
        fit = coarse_fit(fit)
    return {
        "intercept": fit.intercept,
        "predictors": [
            {"predictor_id": each, "coefficient": value}
            for each, value in zip(predictor_ids, fit.coefficients.tolist(), strict=True)
            if value
        ],
        "candidates": [
            {"penalty": penalty, "held_out_log_loss": loss, "is_chosen": penalty == search.penalty}
            for penalty, loss in search.losses.items()
        ],
    }


def fit_boosted_design(
    predictor_ids: list[str],
    matrix: Any,
    has_outcome: Booleans,
    fold: Integers,
    min_cell: int,
    mapper: Mapper,
) -> Row:
    search = search_boosting(Folds(matrix, has_outcome, fold), mapper, min_cell=min_cell)
    runs = {
        (each.max_depth, each.learning_rate): {
            "n_trees": each.n_trees,
            "held_out_log_loss": each.loss,
            "is_chosen": each is search.chosen,
        }
        for each in search.candidates
    }
    return {
        "booster": search.booster.save_raw("json").decode(),
        "predictors": [
            {"predictor_id": each, "gain_share": share}
            for each, share in zip(predictor_ids, search.gain_shares.tolist(), strict=True)
        ],
        "candidates": [
            {"max_depth": depth, "learning_rate": rate, "is_chosen": False}
            | runs.get((depth, rate), {})
            for depth, rate in product(DEPTHS, sorted(LEARNING_RATES))
        ],
    }
