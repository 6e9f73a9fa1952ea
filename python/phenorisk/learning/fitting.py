"""Fitting every design of every task, on training people only."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from importlib import import_module
from itertools import groupby

import numpy as np
import pyarrow as pa
from scipy import sparse

from phenorisk.engines.access import Session
from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import per_task
from phenorisk.learning.examples import Examples, Relation, Tables
from phenorisk.learning.finding import own_file_digest
from phenorisk.learning.learner import CannotFit, Learner, learner_named
from phenorisk.learning.predictors import Predictors, Training
from phenorisk.learning.reuse import by_key, fit_key
from phenorisk.numerics.arrays import Folds, Mapper
from phenorisk.numerics.lasso import NotConverged
from phenorisk.numerics.lasso_search import search_penalty
from phenorisk.numerics.roc import reached_by
from phenorisk.numerics.rounding import round_bounds, round_down
from phenorisk.schemas import Row, rows_of, schema

_RESULTS = schema(
    text="status state fit_key",
    count="n_parameters",
    number="threshold",
    flag="lost_predictors",
    terms=rows_of(
        text="predictor_id predictor_name term", number="coefficient gain_share sd", flag="is_used"
    ),
    candidates=rows_of(
        text="settings",
        number="penalty learning_rate held_out_log_loss",
        flag="is_chosen",
        max_depth=pa.int32(),
        n_trees=pa.int32(),
    ),
    path=rows_of(text="predictor_id term", number="sd penalty coefficient", count="entry_order"),
    left_out=rows_of(text="feature_id reason"),
)
FITS = pa.schema(
    [*schema(text="database_id task_id design_id stage algorithm predictor_kind"), *_RESULTS]
)
_NOT_SETTINGS = {*FITS.names[:4], "design_name", "predictor_ids", "n_predictors"}
# A refit takes the test people too. It is never judged, and scores those who have no label.
_SAMPLES = {"train": ("train",), "refit": ("train", "test")}
# A second design keeps the cores busy while the first is in a step that uses one.
_DESIGNS_AT_ONCE = 2
_THRESHOLD_CASES = 10_000
_CHECKED_PEOPLE = 1000


def by_task(relation: Relation, *keys: str) -> Iterator[tuple[tuple[str, ...], list[Row]]]:
    names = ("database_id", "task_id", *keys)
    rows = relation.order(", ".join([*names, "design_id"])).to_arrow_table().to_pylist()
    for key, group in groupby(rows, lambda row: tuple(row[name] for name in names)):
        yield key, list(group)


@per_task(FITS)
def fit_designs(
    session: Session, designs: Relation, tables: Tables, last_fits: Relation | None
) -> pa.Table:
    kept = by_key(last_fits, ", ".join(_RESULTS.names))
    fits: list[Row] = []
    jobs: list[Future[Row]] = []
    tasks = list(by_task(designs, "stage"))
    with thread_pool(session) as pool, ThreadPoolExecutor(_DESIGNS_AT_ONCE) as searches:
        for number, ((database_id, task_id, stage), rows) in enumerate(tasks, 1):
            progress = f"[{number}/{len(tasks)}] {database_id} {task_id}"
            progress += " refit" * (stage == "refit")
            fits += [each for each in rows if each["status"] != "ok"]
            if not (rows := [each for each in rows if each["status"] == "ok"]):
                _say(f"{progress}: not fitted, {fits[-1]['status']}")
                continue
            examples = Examples(tables, database_id, task_id, *_SAMPLES[stage])
            rows.sort(key=lambda each: not learner_named(each["algorithm"]).is_slow)
            for design in rows:
                training = examples.training(
                    examples.predictors(design), design["min_predictor_people"]
                )
                settings = {name: design[name] for name in design if name not in _NOT_SETTINGS}
                key, label = fit_key(settings, training), f"{progress} {design['design_id']}"
                if key in kept:
                    _say(f"{label}: unchanged, so not fitted again")
                    fits.append(design | kept[key])
                    continue
                # Otherwise every task's predictors would wait in memory.
                while len(running := [job for job in jobs if not job.done()]) >= _DESIGNS_AT_ONCE:
                    wait(running, return_when=FIRST_COMPLETED)
                design["fit_key"] = key
                jobs.append(searches.submit(_run, label, design, training, pool.map))
    return pa.Table.from_pylist(fits + [job.result() for job in jobs], FITS)


def _say(line: str) -> None:
    """In one write, so that threads do not mix their lines."""
    print(f"{line}\n", end="", flush=True)


def _run(label: str, design: Row, training: Training, mapper: Mapper) -> Row:
    started = time.perf_counter()
    row = design | fit_design(design, training, mapper)
    _say(f"{label}: {row['status']}, {time.perf_counter() - started:.1f} s")
    return row


def fit_design(design: Row, training: Training, mapper: Mapper = map) -> Row:
    X, has_outcome = training.predictors, training.has_outcome
    if min(len(np.unique(training.folds[group])) for group in (has_outcome, ~has_outcome)) < 2:
        return {"status": "too few training people to cross-validate"}
    learner = learner_named(design["algorithm"])(design, mapper)
    try:
        learner.fit(X, has_outcome, training.weights, training.folds)
        _check_state(learner, X.take(slice(_CHECKED_PEOPLE)))
    except (CannotFit, NotConverged) as error:
        return {"status": str(error), "left_out": learner.left_out_}
    if digest := own_file_digest(design["algorithm"]):
        learner.state_["learner_sha256"] = digest
    if design.get("predictor_kind") == "standard":
        learner.state_["kinds"] = {each.feature_id: each.kind for each in X.features}
    for feature, ages in zip(X.features, X.values.T, strict=True):
        if (feature.feature_id, feature.kind) == ("age", "number") and len(
            known := ages[~np.isnan(ages)]
        ):
            learner.state_["ages"] = round_bounds(known, design["min_predictor_people"])
    threshold = design.get("risk_threshold")
    if threshold is None and design.get("sensitivity"):
        if learner.held_out_cases_ is None:
            cases = training.take(np.flatnonzero(has_outcome)[:_THRESHOLD_CASES])
            exact = reached_by(
                learner.risks(cases.predictors), design["sensitivity"], cases.weights
            )
        else:
            exact = reached_by(learner.held_out_cases_, design["sensitivity"])
        threshold = round_down(exact, 2)
    return {
        "status": "ok",
        "state": json.dumps(learner.state_),
        "threshold": threshold,
        "lost_predictors": training.lost_predictors,
        "n_parameters": learner.n_parameters_,
        "terms": learner.terms(),
        "candidates": [each | {"settings": _in_words(each)} for each in learner.candidates_],
        "path": learner.path_,
        "left_out": learner.left_out_,
    }


def _check_state(learner: Learner, X: Predictors) -> None:
    try:
        risks = learner.restored(learner.state_).risks(X)
    except AttributeError as error:
        raise CannotFit(f"its risks need `{error.name}`, which is not in `state_`") from error
    if not ((risks >= 0) & (risks <= 1)).all():
        raise CannotFit("its learner gives risks that are NaN or outside 0 to 1")


def _in_words(candidate: Row) -> str:
    return ", ".join(
        f"{name} {value:.4g}" if isinstance(value, float) else f"{name} {value}"
        for name, value in candidate.items()
        if name not in ("held_out_log_loss", "is_chosen")
    )


def warm_up() -> None:
    """A tiny fit, since the first one also loads numba's compiled kernels; and XGBoost."""
    rows = np.arange(12)
    search_penalty(Folds(sparse.csr_array(np.eye(3, dtype=np.int8)[rows % 3]), rows < 6, rows % 2))
    import_module("phenorisk.numerics.boosting")
