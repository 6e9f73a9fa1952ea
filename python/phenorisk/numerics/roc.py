"""The ROC curve, and points on it."""

from dataclasses import dataclass

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats


@dataclass(frozen=True)
class Roc:
    """From the highest threshold down: how many cases and non-cases score at or above it."""

    thresholds: Floats
    cases: Floats
    others: Floats

    @classmethod
    def of(cls, scores: Floats, has_outcome: Booleans, weights: Floats | float = 1.0) -> Roc:
        levels, level = np.unique(scores, return_inverse=True)
        cases, others = (
            np.bincount(level, weights * each)[::-1].cumsum()
            for each in (has_outcome, ~has_outcome)
        )
        return cls(levels[::-1], cases, others)

    def cases_among(self, n_tested: float) -> float:
        """When that many people are tested, highest first and at random among ties."""
        return float(
            np.interp(n_tested, np.append(0, self.cases + self.others), np.append(0, self.cases))
        )

    def step_at(self, sensitivity: float) -> int:
        """The place of the highest threshold that reaches the sensitivity."""
        return int(np.searchsorted(self.cases, sensitivity * self.cases[-1] - 1e-9))

    def counts_at(self, thresholds: Floats) -> tuple[Floats, Floats]:
        """The cases, and the non-cases, at or above each."""
        n_levels = np.searchsorted(-self.thresholds, -thresholds, "right")
        return np.append(0, self.cases)[n_levels], np.append(0, self.others)[n_levels]


def reached_by(cases: Floats, sensitivity: float, weights: Floats | float = 1.0) -> float:
    """The highest value that the given share of cases reach. Round it down, or a tie falls out."""
    roc = Roc.of(cases, np.ones(len(cases), bool), weights)
    return float(roc.thresholds[roc.step_at(sensitivity)])
