"""Learning a predictor set from the training people of the discovery databases."""

import pickle
from collections import defaultdict
from typing import Any

import duckdb
import pyarrow as pa

from phenorisk.engines.access import fetch
from phenorisk.engines.work import TASK, per_group
from phenorisk.learning.fitting import is_demographic, usable_predictors
from phenorisk.numerics.forward_selection import Regression, select_forward
from phenorisk.schemas import schema
from phenorisk.training.people import People, Relation, StudyTables

LEARNED = pa.schema([("rank", pa.int32()), ("predictor_id", pa.string()), ("gain", pa.float64())])
_SUMMARIES = schema(
    text="database_id task_id",
    count="set_size",
    usable=pa.list_(pa.string()),
    regression=pa.binary(),
)


def learn_predictors(session: Any, tasks: Any, tables: StudyTables) -> pa.Table:
    # Phenotypes come first, so that they win a tie with a code that says the same.
    candidates = [
        f"{kind}:{key}"
        for kind, relation, column in (
            ("phenotype", tables.phenotypes, "cohort_id"),
            ("code", tables.codes, "concept_id"),
        )
        for key in sorted(fetch(relation.select(column).distinct())[column].to_pylist())
    ]
    summaries = fetch(_summarise(session, tasks, tables, candidates=candidates))
    rows = summaries.sort_by([("task_id", "ascending"), ("database_id", "ascending")]).to_pylist()
    regressions = defaultdict(list)
    for row in rows:
        regressions[row["task_id"]].append(pickle.loads(row["regression"]))
    seen = {each for row in rows for each in row["usable"]}
    offered = [position for position, each in enumerate(candidates) if each in seen]
    size = min(len(offered), rows[0]["set_size"]) if rows else 0
    chosen = select_forward(list(regressions.values()), offered, size)
    learned = [
        {"rank": rank, "predictor_id": candidates[position], "gain": gain}
        for rank, (position, gain) in enumerate(chosen, 1)
    ]
    return pa.Table.from_pylist(learned, LEARNED)


@per_group(TASK, _SUMMARIES)
def _summarise(
    session: duckdb.DuckDBPyConnection,
    tasks: Relation,
    tables: StudyTables,
    *,
    candidates: list[str],
) -> pa.Table:
    """Each task's cross-products, which are all that the selection needs of its people."""
    rows = tasks.to_arrow_table().to_pylist()
    for task in rows:
        people = People(tables, task["database_id"], task["task_id"], is_test=False)
        features = people.predictors("lasso", "both")
        usable = usable_predictors(features, task["min_predictor_people"])
        forced = [each for each in usable if is_demographic(each)]
        matrix = features.only(usable).only(forced + candidates).matrix
        regression = Regression(matrix, people.has_outcome, len(forced))
        task |= {"usable": usable, "regression": pickle.dumps(regression)}
    return pa.Table.from_pylist(rows, _SUMMARIES)
