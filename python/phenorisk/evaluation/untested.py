"""Weights that let the people who were tested for diabetes stand for those who were not."""

import numpy as np

from phenorisk.learners import lasso_best
from phenorisk.learning.examples import Examples, Relation
from phenorisk.learning.learner import CannotFit
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.lasso import NotConverged
from phenorisk.schemas import Row
from phenorisk.sql import literal

# So that no one stands for more than 50 others.
_LEAST_CHANCE = 0.02
_PEOPLE = 30_000


def weights_if_all_tested(
    trained: Examples, people: Examples, design: Row, candidates: Relation, settings: Row
) -> tuple[Floats, Booleans] | None:
    """The test people's weights, and whose state is known; None with too few tested, or untested.

    Someone diagnosed with no test stands for no one else. The chance of a test is learned from the
    other training people's features.
    """
    own = candidates.filter(f"was_tested and database_id = {literal(people.database_id)}")
    [tested] = own.select("person_id").fetchnumpy().values()
    in_training, in_test = (np.isin(each.rows["person_id"], tested) for each in (trained, people))
    rows = np.flatnonzero((in_training | ~trained.has_outcome) & (trained.weights > 0))[:_PEOPLE]
    is_known = (in_test | people.has_outcome) & (people.weights > 0)
    if np.bincount(in_training[rows], minlength=2).min() < settings["min_outcomes"]:
        return None
    sample = trained.all_with(trained.predictors(design)).take(rows)
    learner = lasso_best.Estimator(settings)
    try:
        learner.fit(sample.predictors, in_training[rows], sample.weights, sample.folds)
    except CannotFit, NotConverged:
        return None
    chances = learner.risks(people.predictors(design)).clip(_LEAST_CHANCE)
    return people.weights / np.where(in_test, chances, 1), is_known
