"""The ROC curve, and points on it."""

from dataclasses import dataclass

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

    def coarse(self, min_cell: int, max_steps: int) -> "Roc":
        """Steps so wide that each adds at least `min_cell` cases and as many non-cases.

        No difference of two rows is then a small count. The last row is always everyone.
        """
        people = self.cases + self.others
        last = len(people) - 1
        kept, cases, others, reached = [], 0, 0, 0
        while True:
            at = max(
                np.searchsorted(self.cases, cases + min_cell),
                np.searchsorted(self.others, others + min_cell),
                np.searchsorted(people, reached + people[-1] // max_steps),
                kept[-1] + 1 if kept else 0,
            )
            if (
                at >= last
                or min(self.cases[-1] - self.cases[at], self.others[-1] - self.others[at])
                < min_cell
            ):
                break
            kept.append(int(at))
            cases, others, reached = self.cases[at], self.others[at], people[at]
        kept.append(last)
        return Roc(self.thresholds[kept], self.cases[kept], self.others[kept])
