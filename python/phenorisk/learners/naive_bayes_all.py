"""Naive Bayes that skips unknown values, with its summed evidence calibrated."""

from dataclasses import asdict

import numpy as np

from phenorisk.learning.dense_learner import DenseLearner
from phenorisk.learning.predictors import Training
from phenorisk.numerics import naive_bayes
from phenorisk.numerics.arrays import Floats
from phenorisk.schemas import Row

# On one feature's log-likelihood ratio, since a Gaussian tail can be wrong by hundreds.
_LIMIT = 5


class Estimator(DenseLearner):
    def select(self, held_out: Floats, sample: Training) -> list[int]:
        return list(range(held_out.shape[1]))

    def learn_dense(self, training: Training) -> Row:
        sample, min_cell = self.tuning_sample(training), self.settings["min_cell_count"]
        n_levels = [each.n_levels for each in training.features]

        def learn() -> tuple[list[naive_bayes.Evidence], Floats]:
            y, weights = training.has_outcome, training.weights
            return [
                naive_bayes.learn_evidence(own, y, levels, min_cell, weights)
                for own, levels in zip(training.values.T, n_levels, strict=True)
            ], naive_bayes.held_out_evidence(
                sample.values, sample.has_outcome, n_levels, sample.folds, min_cell, sample.weights
            )

        evidence, held_out = training.predictors.once("evidence", learn)
        held_out = held_out.clip(-_LIMIT, _LIMIT)
        columns = self.select(held_out, sample)
        base, scale = naive_bayes.calibrating_line(
            held_out[:, columns].sum(axis=1), sample.outcomes
        )
        return {
            "base_log_odds": base,
            "scale": scale,
            "limit": _LIMIT,
            "columns": columns,
            "evidence": [asdict(evidence[each]) for each in columns],
        }

    @property
    def columns(self) -> list[int]:
        return list(self.state_["columns"])

    def parts(self, values: Floats) -> tuple[float, Floats]:
        parts, limit = np.zeros(values.shape, order="F"), self.state_.get("limit", np.inf)
        for column, evidence in zip(self.columns, self.state_["evidence"], strict=True):
            ratios = naive_bayes.Evidence(**evidence).of(values[:, column])
            parts[:, column] = self.state_["scale"] * ratios.clip(-limit, limit)
        return self.state_["base_log_odds"], parts

    def log_odds(self, values: Floats) -> Floats:
        base, parts = self.parts(values)
        return np.asarray(base + parts.sum(axis=1))
