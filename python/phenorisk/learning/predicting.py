"""Applying models, fitted here or saved elsewhere, to examples."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from phenorisk.engines.access import Session, rows_in
from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import per_person
from phenorisk.learning.examples import Examples, Relation, Tables
from phenorisk.learning.learner import Learner, restore
from phenorisk.learning.predictors import Predictors
from phenorisk.schemas import Row, schema

_KEYS = "development_database_id database_id task_id design_id"
PREDICTIONS = schema(
    text=f"{_KEYS} sample person_source_value",
    count="person_id snapshot_id",
    number="risk score",
    flag="should_screen is_outside_fitted_ages is_synthetic",
    index_date=pa.date32(),
)
CONTRIBUTIONS = schema(
    text=f"{_KEYS} predictor_id predictor_name",
    count="person_id",
    number="contribution",
    flag="is_outside_fitted_ages is_synthetic",
)
# No one gets a risk from a model that saw their label.
_SAMPLES = {"train": ("test",), "refit": ("unlabelled",), "saved": ("train", "test", "unlabelled")}


def applied(
    tables: Tables,
    models: Relation,
    samples_of: Callable[[Row], tuple[str, ...]] = lambda row: _SAMPLES[row["stage"]],
) -> Iterator[tuple[Row, Learner, Examples, Predictors]]:
    """Each model with the examples that it is for: those of its own database, or of any if it was saved."""
    rows = rows_in(models.filter("status = 'ok'"), "stage, database_id, design_id")
    tasks = tables.examples.select("database_id, task_id").distinct().order("all")
    for database_id, task_id in tasks.fetchall():
        own = (
            row for row in rows
            if row["task_id"] == task_id and (row["stage"] == "saved" or row["database_id"] == database_id)
        )  # fmt: skip
        for samples, group in groupby(own, samples_of):
            if len(examples := Examples(tables, database_id, task_id, *samples, everyone=True)):
                yield from (
                    (row, restore(row), examples, examples.predictors(row)) for row in group
                )


def rows_for(
    model: Row,
    learner: Learner,
    examples: Examples,
    result: pa.Schema,
    at: Any = None,
    **columns: Any,
) -> pa.Table:
    """`columns`, beside the keys of the model and of the examples, or of those `at` some positions."""
    people = examples.rows.select([*{"age", *result.names} & {*examples.rows.column_names}])
    people = people if at is None else people.take(at)
    lowest, highest = learner.state_.get("ages", [pa.scalar(None, pa.int32())] * 2)
    columns["is_outside_fitted_ages"] = pc.or_(
        pc.less(people["age"], lowest), pc.greater(people["age"], highest)
    )
    constants = {"development_database_id": model["database_id"], "design_id": model["design_id"]}
    constants |= {"is_synthetic": True} if model["is_synthetic"] else {}
    known = dict(zip(people.column_names, people.columns, strict=True))
    known |= {name: pa.repeat(value, len(people)) for name, value in constants.items()} | columns
    return pa.table(
        [pa.nulls(len(people)) if known[name] is None else known[name] for name in result.names],
        result.names,
    ).cast(result)


@per_person(PREDICTIONS)
def predict(session: Session, tables: Tables, *, models: Relation) -> Iterator[pa.Table]:
    with thread_pool(session) as pool:
        for model, learner, examples, X in applied(tables, models):
            learner.mapper = pool.map
            risks = learner.risks(X)
            screened = None if model["threshold"] is None else risks >= model["threshold"]
            columns = {"risk": risks, "score": learner.scores(X), "should_screen": screened}
            yield rows_for(model, learner, examples, PREDICTIONS, **columns)


@per_person(CONTRIBUTIONS)
def explain(session: Session, tables: Tables, *, models: Relation) -> Iterator[pa.Table]:
    """What each predictor adds to the log odds of those scored at the `score_date`."""
    chosen = models.filter("is_kept and predictor_kind != 'score'")
    for model, learner, examples, X in applied(tables, chosen, lambda _: ("scoring",)):
        names, parts = learner.contributions(X)
        cells = sparse.coo_array(parts)
        cells.eliminate_zeros()
        ids, words = (pa.array(list(each)).take(cells.col) for each in (names, names.values()))
        columns = {"predictor_id": ids, "predictor_name": words, "contribution": cells.data}
        yield rows_for(model, learner, examples, CONTRIBUTIONS, cells.row, **columns)
