"""What to measure next, for test patients and for those with no label."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.special import expit, logit

from phenorisk.engines.access import Session
from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import per_person
from phenorisk.learners import joint_bayes
from phenorisk.learning.dense_learner import BLOCK
from phenorisk.learning.examples import Relation, Tables
from phenorisk.learning.predicting import applied, rows_for
from phenorisk.numerics.arrays import Floats, Integers
from phenorisk.schemas import schema

NEXT_ITEMS = schema(
    text="database_id item person_source_value",
    count="person_id rank",
    number="risk expected_bits cost bits_per_cost chance_decision_changes",
    flag="should_screen is_outside_fitted_ages is_test is_synthetic",
)


@per_person(NEXT_ITEMS)
def next_items(session: Session, tables: Tables, *, models: Relation) -> Iterator[pa.Table]:
    chosen = models.filter("design_id = 'joint_bayes' and threshold is not null and is_sole")
    with thread_pool(session) as pool:
        for model, learner, examples, X in applied(tables, chosen):
            assert isinstance(learner, joint_bayes.Estimator)
            values, starts = learner.values(X), range(0, len(X), BLOCK)
            ranked = pool.map(
                partial(rank_missing_items, learner, model["threshold"]),
                [values[at : at + BLOCK] for at in starts],
            )
            for start, (person, columns) in zip(starts, ranked, strict=True):
                yield rows_for(model, learner, examples, NEXT_ITEMS, start + person, **columns)


def rank_missing_items(
    learner: joint_bayes.Estimator, threshold: float, values: Floats
) -> tuple[Integers, dict[str, Any]]:
    """A row for each missing value: whose it is, and the other columns."""
    model, is_missing = learner.model, np.isnan(values)
    state = model.gaussian.condition(model.transform(values))
    bits, change = model.worth(state, is_missing, float(logit(threshold)))
    costs = np.array([each.cost for each in learner.features])
    order = np.argsort(-bits / costs, axis=1, kind="stable")  # Known items are NaN, and sort last.
    person, place = np.nonzero(np.take_along_axis(is_missing, order, axis=1))
    item = order[person, place]
    risks = expit(model.log_odds_of(state))[person]
    return person, {
        "item": pa.array([each.feature_id for each in learner.features]).take(item),
        "rank": place + 1,
        "risk": risks,
        "expected_bits": bits[person, item],
        "cost": costs[item],
        "bits_per_cost": bits[person, item] / costs[item],
        "chance_decision_changes": change[person, item],
        "should_screen": risks >= threshold,
    }
