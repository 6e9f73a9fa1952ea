"""Learning a predictor set from the training people of the discovery databases."""

import json
import pickle
from collections import defaultdict
from typing import Any

import pyarrow as pa

from phenorisk.engines.access import Session, fetch
from phenorisk.engines.work import per_task
from phenorisk.learners import lasso
from phenorisk.learning.examples import Examples, Relation, Tables
from phenorisk.numerics.forward_selection import Regression, select_forward
from phenorisk.schemas import schema

LEARNED = pa.schema([("rank", pa.int32()), ("predictor_id", pa.string()), ("gain", pa.float64())])
_SUMMARIES = schema(
    text="database_id task_id", usable=pa.list_(pa.string()), regression=pa.binary()
)


def learn_predictors(session: Any, tasks: Any, tables: Tables, settings: Any) -> pa.Table:
    [study] = fetch(settings).to_pylist()
    if study["is_applying_saved_models"]:
        return LEARNED.empty_table()
    # Phenotypes come first, so that they win a tie with a code that says the same.
    listed = fetch(tables.values.select("family", "source_id").distinct()).to_pylist()
    candidates = [
        f"{family}:{key}"
        for family in ("phenotype", "code")
        for key in sorted(row["source_id"] for row in listed if row["family"] == family)
    ]
    summaries = fetch(_summarise(session, tasks, tables, candidates=candidates, settings=settings))
    rows = summaries.sort_by([("task_id", "ascending"), ("database_id", "ascending")]).to_pylist()
    regressions = defaultdict(list)
    for row in rows:
        regressions[row["task_id"]].append(pickle.loads(row["regression"]))
    seen = {each for row in rows for each in row["usable"]}
    offered = [position for position, each in enumerate(candidates) if each in seen]
    size = min(len(offered), max(json.loads(study["curve_sizes"]), default=0))
    chosen = select_forward(list(regressions.values()), offered, size)
    learned = [
        {"rank": rank, "predictor_id": candidates[position], "gain": gain}
        for rank, (position, gain) in enumerate(chosen, 1)
    ]
    return pa.Table.from_pylist(learned, LEARNED)


@per_task(_SUMMARIES)
def _summarise(
    session: Session, tasks: Relation, tables: Tables, *, candidates: list[str], settings: Relation
) -> pa.Table:
    """Each task's cross-products, which are all that the selection needs of its people."""
    rows = tasks.to_arrow_table().to_pylist()
    [study] = fetch(settings).to_pylist()
    for task in rows:
        examples = Examples(tables, task["database_id"], task["task_id"], "train")
        X = examples.predictors({"predictor_kind": "both"})
        known = examples.training(X, study["min_predictor_people"])
        columns = lasso.Estimator(study).usable(known)
        usable = list(columns.names)
        forced = [each for each in usable if each not in X.indicators.names]
        regression = Regression(
            columns.only(forced + candidates).matrix, known.has_outcome, len(forced), known.weights
        )
        task |= {"usable": usable, "regression": pickle.dumps(regression)}
    return pa.Table.from_pylist(rows, _SUMMARIES)
