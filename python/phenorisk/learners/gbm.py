"""Shallow XGBoost trees on many numbers, for which the full grid would be slow."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import expit

from phenorisk.learning.dense_learner import DenseLearner
from phenorisk.learning.predictors import Training
from phenorisk.numerics.arrays import Floats
from phenorisk.numerics.boosting import search_boosting
from phenorisk.numerics.tree_files import load_booster
from phenorisk.schemas import Row


class Estimator(DenseLearner):
    is_slow = True

    def learn_dense(self, training: Training) -> Row:
        n_levels = [len(each.levels) for each in training.features]
        sample, thin = self.tuning_sample(training), training.thinned()
        search = search_boosting(
            sample.in_folds(_one_hot(sample.values, n_levels)),
            self.mapper,
            depths=(2, 3),
            rates=(0.1, 0.05),
            refit_on=(_one_hot(thin.values, n_levels), thin.outcomes),
            min_cell=self.settings["min_cell_count"],
        )
        self.held_out_cases_ = expit(search.case_log_odds)
        sources = np.repeat(np.arange(len(n_levels)), np.maximum(n_levels, 1))
        return {
            "booster": search.booster.save_raw("json").decode(),
            "n_levels": n_levels,
            "columns": np.unique(sources[search.gain_shares > 0]),
        }

    @property
    def columns(self) -> list[int]:
        return list(self.state_["columns"])

    @cached_property
    def _trees(self) -> Any:
        trees = load_booster(self.state_["booster"])
        trees.set_param({"nthread": 1})
        return trees

    def log_odds(self, values: Floats) -> Floats:
        matrix = _one_hot(values, self.state_["n_levels"])
        return np.asarray(self._trees.inplace_predict(matrix, predict_type="margin"), float)


def _one_hot(values: Floats, n_levels: list[int]) -> Any:
    """A missing category stays missing in each of its columns."""
    source = [
        (column, level) for column, count in enumerate(n_levels) for level in range(count) or [None]
    ]
    matrix = np.empty((len(values), len(source)), np.float32, order="F")
    for at, (column, level) in enumerate(source):
        own = values[:, column]
        matrix[:, at] = own if level is None else np.where(np.isnan(own), np.nan, own == level)
    return matrix
