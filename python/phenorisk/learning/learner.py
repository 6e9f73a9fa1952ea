"""What every learner is, and finding one by the name in a design's `algorithm`."""

import json
from functools import cache
from importlib import import_module
from typing import Any, Self

import numpy as np
from scipy.special import logit

from phenorisk import learners
from phenorisk.errors import InputError
from phenorisk.learning.finding import learner_files
from phenorisk.learning.predictors import Predictors, Training
from phenorisk.numerics.arrays import Booleans, Floats, Integers, Mapper
from phenorisk.schemas import Row as Row


class CannotFit(Exception):
    """Its message becomes the model's status."""


class Learner:
    """As in scikit-learn, settings go to the constructor, and what `fit` learns ends in `_`.

    A subclass writes `learn` and `risks`. The JSON `state_` is the whole model: every risk comes
    from it, here as at another site. It is shared, so it must hold no patient's value.
    """

    is_slow = False  # The slow ones start first.

    def __init__(self, settings: Row | None = None, mapper: Mapper = map) -> None:
        self.settings, self.mapper = settings or {}, mapper

    def get_params(self, deep: bool = True) -> Row:
        return {"settings": self.settings, "mapper": self.mapper}

    def fit(self, X: Predictors, y: Booleans, sample_weight: Floats, folds: Integers) -> Self:
        # What tuning tried, each with its `held_out_log_loss` and `is_chosen`.
        self.candidates_: list[Row] = []
        # Coefficients by penalty; and the features that were not used, each with the reason.
        self.path_: list[Row] = []
        self.left_out_: list[Row] = []
        # The training cases' risks when held out, if it fits them too well to set a threshold by.
        self.held_out_cases_: Floats | None = None
        # How many coefficients it could have chosen to estimate.
        holders = np.array([*X.indicators.n_holders.values()], int)
        self.n_parameters_ = sum(max(each.n_levels - 1, 1) for each in X.features) + int(
            np.sum(holders >= self.settings.get("min_predictor_people", 1))
        )
        state = self.learn(Training(X, y, sample_weight, folds))
        self.state_: Row = json.loads(json.dumps(state, default=lambda each: each.tolist()))
        return self

    @classmethod
    def restored(cls, state: Row) -> Self:
        learner = cls()
        learner.state_ = state
        return learner

    def learn(self, training: Training) -> Row:
        raise NotImplementedError

    def risks(self, X: Predictors) -> Floats:
        raise NotImplementedError

    def predict_proba(self, X: Predictors) -> Floats:
        risks = self.risks(X)
        return np.column_stack([1 - risks, risks])

    def scores(self, X: Predictors) -> Floats | None:
        """What people are ranked by, if not by their risks."""
        return None

    def terms(self) -> list[Row]:
        """What it is made of: `predictor_id`, `predictor_name`, `is_used` and any weight.

        A `coefficient` is for one unit, or for one standard deviation if the row has an `sd`.
        """
        raise NotImplementedError

    def lacking(self, X: Predictors) -> list[str]:
        """The predictors that it uses and that none of these people has."""
        raise NotImplementedError

    def contributions(self, X: Predictors) -> tuple[dict[str, str], Any]:
        """The ids and names of the parts of the log odds, and a sparse matrix of each example's."""
        return {"whole": "The model as a whole"}, logit(self.risks(X))[:, None]

    def refitted_risks(self, X: Predictors, y: Booleans, weights: Floats) -> Floats | None:
        """With the same predictors estimated afresh on these people, where that makes sense."""
        return None


def intercept_term(log_odds: float) -> Row:
    named = {"predictor_id": "intercept", "predictor_name": "Intercept"}
    return named | {"coefficient": log_odds, "is_used": False}


@cache
def learner_named(algorithm: str) -> type[Learner]:
    if algorithm not in learner_files():
        raise InputError(f"There is no learner named {algorithm}; put its file in learners/")
    if (own := str(learner_files()[algorithm].parent)) not in learners.__path__:
        learners.__path__.append(own)
    module = import_module(f"phenorisk.learners.{algorithm}")
    found: type[Learner] = module.Estimator
    return found


def restore(model: Row) -> Learner:
    """From a row of `fits` or `int_models`."""
    return learner_named(model["algorithm"]).restored(json.loads(model["state"]))
