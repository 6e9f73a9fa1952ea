"""AUROC with the variance of DeLong, DeLong and Clarke-Pearson (Biometrics 1988)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from phenorisk.numerics.arrays import Booleans, Floats

Z_95 = float(ndtri(0.975))


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval, which is None if it cannot be computed."""

    value: float
    lower: float | None = None
    upper: float | None = None

    @classmethod
    def normal(
        cls, value: float, error: float, lowest: float = -np.inf, highest: float = np.inf
    ) -> Estimate:
        return cls(value, max(value - Z_95 * error, lowest), min(value + Z_95 * error, highest))

    def widened(self, slack: float, variance: float, lowest: float = -1) -> Estimate:
        """For a figure that rounding may have moved by `slack`, and whose variance it may have cut."""
        if self.lower is None or self.upper is None or not slack:
            return self
        margin = slack + np.hypot(
            max(self.value - self.lower, self.upper - self.value), Z_95 * variance**0.5
        )
        return Estimate(self.value, max(self.value - margin, lowest), min(self.value + margin, 1))


def placements(scores: Floats, has_outcome: Booleans) -> tuple[Floats, Floats]:
    """For each case the share of non-cases that it outranks, and the converse. A tie is half."""
    _, level = np.unique(scores, return_inverse=True)
    cases = np.bincount(level, has_outcome)
    others = np.bincount(level) - cases
    others_below = (np.cumsum(others) - others / 2) / others.sum()
    cases_above = 1 - (np.cumsum(cases) - cases / 2) / cases.sum()
    return others_below[level[has_outcome]], cases_above[level[~has_outcome]]


def auroc(scores: Floats, has_outcome: Booleans) -> Estimate | None:
    """None unless there are both cases and non-cases."""
    if has_outcome.all() or not has_outcome.any():
        return None
    return auroc_of(placements(scores, has_outcome))


def auroc_of(placed: tuple[Floats, Floats]) -> Estimate:
    of_cases, of_others = placed
    area = float(of_cases.mean())
    if min(len(of_cases), len(of_others)) < 2:
        return Estimate(area)
    return Estimate.normal(area, _delong_error(of_cases, of_others), 0.0, 1.0)


def _delong_error(of_cases: Floats, of_others: Floats) -> float:
    return float(np.sqrt(sum(each.var(ddof=1) / len(each) for each in (of_cases, of_others))))


def auroc_difference(
    first: tuple[Floats, Floats], second: tuple[Floats, Floats]
) -> tuple[Estimate, float]:
    """From two scores' `placements` of the same people: the difference and its two-sided p-value."""
    of_cases, of_others = first[0] - second[0], first[1] - second[1]
    gap, error = float(of_cases.mean()), _delong_error(of_cases, of_others)
    return Estimate.normal(gap, error), float(2 * ndtr(-abs(gap) / error)) if error else float(
        gap == 0
    )


def column_aurocs(cases: Floats, others: Floats) -> Floats:
    """The AUROC of each column, for searches that need thousands and no interval."""
    # Single precision sorts faster, and restores ties that subtraction has broken in the last digit.
    ranked = (
        np.sort(np.ascontiguousarray(each.T, np.float32).round(5)) for each in (cases, others)
    )
    wins = [
        np.searchsorted(below, above, "left").sum() + np.searchsorted(below, above, "right").sum()
        for above, below in zip(*ranked, strict=True)
    ]
    return np.asarray(np.array(wins) / (2 * len(cases) * len(others)))
