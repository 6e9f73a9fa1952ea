"""The ROC curve, and points on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats, Integers


@dataclass(frozen=True)
class Roc:
    """From the highest threshold down: how many cases and non-cases score at or above it."""

    thresholds: Floats
    cases: Integers
    others: Integers

    @classmethod
    def of(cls, scores: Floats, has_outcome: Booleans) -> "Roc":
        levels, level = np.unique(scores, return_inverse=True)
        cases, others = (
            np.bincount(level[each], minlength=len(levels))[::-1].cumsum()
            for each in (has_outcome, ~has_outcome)
        )
        return cls(levels[::-1], cases, others)

    def sensitivity_at_volume(self, share: float) -> float:
        """When that share of people is tested, highest first and at random among ties."""
        tested = np.append(0, self.cases + self.others)
        return float(
            np.interp(share * tested[-1], tested, np.append(0, self.cases)) / self.cases[-1]
        )

    def false_alarms_at(self, sensitivity: float) -> float:
        """The false-alarm rate at the highest threshold that reaches the sensitivity."""
        return float(self.others[self._reaching(sensitivity)] / self.others[-1])

    def threshold_for(self, sensitivity: float) -> float:
        return float(self.thresholds[self._reaching(sensitivity)])

    def _reaching(self, sensitivity: float) -> int:
        return int(np.searchsorted(self.cases, sensitivity * self.cases[-1] - 1e-9))

    def point_at(self, threshold: float) -> tuple[int, int]:
        at = int(np.sum(self.thresholds >= threshold))
        return (int(self.cases[at - 1]), int(self.others[at - 1])) if at else (0, 0)

    def coarse(
        self, min_cell: int, max_steps: int, marks: Sequence[tuple[float, float]] = ()
    ) -> "Roc":
        """Steps so wide that each adds at least `min_cell` cases and as many non-cases.

        No difference of two rows is then a small count, nor that of a row and one of the `marks`,
        which are counts of cases and non-cases published elsewhere. The last row is everyone.
        """
        is_far = (self.cases[-1] - self.cases >= min_cell) & (
            self.others[-1] - self.others >= min_cell
        )
        for mark in marks:
            for counts, marked in zip((self.cases, self.others), mark, strict=True):
                is_far &= (np.abs(counts - round(marked)) >= min_cell) | (counts == marked)
        rows = np.flatnonzero(is_far)
        series = (self.cases[rows], self.others[rows], (self.cases + self.others)[rows])
        widths = (min_cell, min_cell, (self.cases[-1] + self.others[-1]) * 0.9 / max_steps)
        kept, reached = [], (0, 0, 0)
        while True:
            at = max(
                np.searchsorted(each, last + width)
                for each, last, width in zip(series, reached, widths, strict=True)
            )
            if at >= len(rows):
                break
            kept.append(rows[at])
            reached = (series[0][at], series[1][at], series[2][at])
        kept.append(len(self.cases) - 1)
        return Roc(self.thresholds[kept], self.cases[kept], self.others[kept])


def tidy_threshold(cases: Floats, sensitivity: float) -> float:
    """A short number that the given share of cases reach. It is rounded down, or a tie could fall out."""
    exact = Roc.of(cases, np.ones(len(cases), bool)).threshold_for(sensitivity)
    for digits in range(3, 12):
        tidy = float(Context(digits, ROUND_FLOOR).create_decimal(repr(exact)))
        if np.mean((cases >= tidy) & (cases < exact)) <= 0.005:
            break
    return tidy
