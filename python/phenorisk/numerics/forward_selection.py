"""Forward selection of one set of predictors for several outcomes at once.

Each sample is a linear regression of its outcome, kept as a matrix of cross-products, so adding a
predictor is one elimination step and never rereads the data. A linear fit ranks people much as a
logistic one does.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.narrow_matrix import NarrowMatrix

# A normal prior with SD 1 on each log odds ratio, so that a few lucky cases cannot promote a code.
_PRIOR_PRECISION = 1.0


class Regression:
    """What the candidates can still add, once the predictors taken so far are allowed for."""

    def __init__(
        self, matrix: Any, has_outcome: Booleans, n_forced: int, weights: Floats | None = None
    ) -> None:
        """`matrix` is sparse and 0/1. Its first `n_forced` columns are in every model."""
        n_people = len(has_outcome)
        weights = np.ones(n_people) if weights is None else weights / weights.mean()
        risk = np.mean(weights * has_outcome)
        ones = NarrowMatrix(matrix)
        products, totals = ones.products(np.arange(ones.shape[1]), weights)
        self.information = float(n_people * risk * (1 - risk))
        self._covariance = risk * (1 - risk) * (products - np.outer(totals, totals) / n_people)
        self._scores = ones.column_sums(weights * has_outcome) - risk * totals
        self._n_forced = 0
        for column in range(n_forced):
            self.take(column)
        self._n_forced = n_forced

    def gains(self) -> Floats:
        """Each candidate's score statistic, less what chance alone would give it."""
        variances = self._covariance.diagonal()
        gains = (self._scores**2 - variances) / (variances + _PRIOR_PRECISION)
        return np.asarray(gains[self._n_forced :])

    def take(self, candidate: int) -> None:
        column = self._n_forced + candidate
        shared = self._covariance[column].copy()
        if shared[column] > 1e-9:
            self._scores = self._scores - shared * self._scores[column] / shared[column]
            self._covariance -= np.outer(shared, shared) / shared[column]


def select_forward(
    outcomes: Sequence[Sequence[Regression]], offered: Sequence[int], size: int
) -> list[tuple[int, float]]:
    """Candidates in the order taken, each with the variance that it adds to the log odds.

    Each outcome, pooled over its samples, has an equal say. A tie goes to the first candidate.
    """
    chosen: list[tuple[int, float]] = []
    left = list(offered)
    for _ in range(size):
        gains = np.mean([_pooled_gains(samples) for samples in outcomes], axis=0).round(12)
        best = left.pop(int(np.argmax(gains[left])))
        chosen.append((best, float(gains[best])))
        for samples in outcomes:
            for each in samples:
                each.take(best)
    return chosen


def _pooled_gains(samples: Sequence[Regression]) -> Floats:
    total = np.sum([each.gains() for each in samples], axis=0)
    return np.asarray(total / sum(each.information for each in samples))
