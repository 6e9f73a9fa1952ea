"""Naive Bayes that skips unknown values, with its summed evidence scaled for calibration."""

from dataclasses import asdict

import numpy as np

from phenorisk.learning.dense_learner import DenseLearner
from phenorisk.learning.learner import Row
from phenorisk.learning.predictors import Training
from phenorisk.numerics import naive_bayes
from phenorisk.numerics.arrays import Floats


class Estimator(DenseLearner):
    def select(self, held_out: Floats, sample: Training) -> list[int]:
        return list(range(held_out.shape[1]))

    def learn_dense(self, training: Training) -> Row:
        sample, base = self.tuning_sample(training), training.outcomes.log_odds
        min_cell, n_levels = (
            self.settings["min_cell_count"],
            [each.n_levels for each in training.features],
        )
        evidence, held_out = training.predictors.once(
            "evidence",
            lambda: (
                [
                    naive_bayes.learn_evidence(
                        own, training.has_outcome, levels, min_cell, training.weights
                    )
                    for own, levels in zip(training.values.T, n_levels, strict=True)
                ],
                naive_bayes.held_out_evidence(
                    sample.values,
                    sample.has_outcome,
                    n_levels,
                    sample.folds,
                    min_cell,
                    sample.weights,
                ),
            ),
        )
        columns = self.select(held_out, sample)
        return {
            "base_log_odds": base,
            "scale": naive_bayes.calibrating_scale(
                base, held_out[:, columns].sum(axis=1), sample.outcomes
            ),
            "columns": columns,
            "evidence": [asdict(evidence[each]) for each in columns],
        }

    @property
    def columns(self) -> list[int]:
        return list(self.state_["columns"])

    def log_odds(self, values: Floats) -> Floats:
        total = np.zeros(len(values))
        for column, evidence in zip(self.columns, self.state_["evidence"], strict=True):
            total += naive_bayes.Evidence(**evidence).of(values[:, column])
        return np.asarray(self.state_["base_log_odds"] + self.state_["scale"] * total)
