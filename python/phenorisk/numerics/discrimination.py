"""AUROC with the variance of DeLong, DeLong and Clarke-Pearson (Biometrics 1988)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.weighting import Sampling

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


def placements(scores: Floats, has_outcome: Booleans, weights: Floats) -> Floats:
    """For each case the share of non-cases that it outranks, and the converse. A tie is half."""
    _, level = np.unique(scores, return_inverse=True)
    cases, others = (np.bincount(level, weights * each) for each in (has_outcome, ~has_outcome))
    others_below = (np.cumsum(others) - others / 2) / others.sum()
    cases_above = 1 - (np.cumsum(cases) - cases / 2) / cases.sum()
    return np.where(has_outcome, others_below[level], cases_above[level])


def has_both(has_outcome: Booleans, weights: Floats) -> bool:
    return bool(weights[has_outcome].any() and weights[~has_outcome].any())


def auroc(scores: Floats, has_outcome: Booleans, weights: Floats | None = None) -> Estimate | None:
    """None unless there are both cases and non-cases."""
    weights = np.ones(len(scores)) if weights is None else weights
    if not has_both(has_outcome, weights):
        return None
    return auroc_of(placements(scores, has_outcome, weights), has_outcome, Sampling(weights))


def auroc_of(placed: Floats, has_outcome: Booleans, sampling: Sampling) -> Estimate:
    area, error = _mean_placement(placed, has_outcome, sampling)
    return Estimate(area) if np.isnan(error) else Estimate.normal(area, error, 0.0, 1.0)


def _mean_placement(placed: Floats, is_case: Booleans, sampling: Sampling) -> tuple[float, float]:
    """With its standard error, NaN if a class has one member. Repeats as in Obuchowski (1997)."""
    influence, mean = np.zeros(len(placed)), 0.0
    for members in (~is_case, is_case):
        own, values = sampling.weights[members], placed[members]
        size, mean = np.count_nonzero(own), float(np.average(values, weights=own))
        scale = np.sqrt(size / (size - 1)) / own.sum() if size > 1 else np.nan
        influence[members] = scale * own * (values - mean)
    return mean, sampling.squares(influence) ** 0.5


def auroc_difference(gaps: Floats, is_case: Booleans, sampling: Sampling) -> tuple[Estimate, float]:
    """From the `gaps` between two scores' placements: the difference and its two-sided p-value."""
    gap, error = _mean_placement(gaps, is_case, sampling)
    p_value = 2 * ndtr(-abs(gap) / error) if error else gap == 0
    return Estimate.normal(gap, error), float(p_value)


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
