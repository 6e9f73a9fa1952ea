"""Learning a predictor set from the training people of the discovery databases."""

from collections import defaultdict

import pyarrow as pa

from phenorisk.numerics.forward_selection import Regression, select_forward
from phenorisk.training.fitting import is_demographic, usable_predictors
from phenorisk.training.people import People, Relation, StudyTables

LEARNED = pa.schema([("rank", pa.int32()), ("predictor_id", pa.string()), ("gain", pa.float64())])


def learn_predictors(tasks: Relation, tables: StudyTables) -> pa.Table:
    rows = tasks.order("task_id, database_id").to_arrow_table().to_pylist()
    # Phenotypes come first, so that they win a tie with a code that says the same.
    candidates = [
        f"{kind}:{key}"
        for kind, relation, column in (
            ("phenotype", tables.phenotypes, "cohort_id"),
            ("code", tables.codes, "concept_id"),
        )
        for (key,) in relation.select(column).distinct().order(column).fetchall()
    ]
    regressions = defaultdict(list)
    seen: set[str] = set()
    for task in rows:
        people = People(tables, task["database_id"], task["task_id"], is_test=False)
        features = people.predictors("lasso", "both")
        usable = usable_predictors(features, task["min_predictor_people"])
        forced = [each for each in usable if is_demographic(each)]
        seen.update(usable)
        matrix = features.only(usable).only(forced + candidates).matrix
        regressions[task["task_id"]].append(Regression(matrix, people.has_outcome, len(forced)))
    offered = [position for position, each in enumerate(candidates) if each in seen]
    size = min(len(offered), rows[0]["set_size"]) if rows else 0
    chosen = select_forward(list(regressions.values()), offered, size)
    learned = [
        {"rank": rank, "predictor_id": candidates[position], "gain": gain}
        for rank, (position, gain) in enumerate(chosen, 1)
    ]
    return pa.Table.from_pylist(learned, LEARNED)
