"""AUROC with the variance of DeLong, DeLong and Clarke-Pearson (Biometrics 1988)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import ndtri

from phenorisk.numerics.arrays import Booleans, Floats

Z_95 = float(ndtri(0.975))


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval, which is None if it cannot be computed."""

    value: float
    lower: float | None = None
    upper: float | None = None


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
    of_cases, of_others = placements(scores, has_outcome)
    area = float(of_cases.mean())
    if min(len(of_cases), len(of_others)) < 2:
        return Estimate(area)
    variance = of_cases.var(ddof=1) / len(of_cases) + of_others.var(ddof=1) / len(of_others)
    margin = Z_95 * float(np.sqrt(variance))
    return Estimate(area, max(area - margin, 0.0), min(area + margin, 1.0))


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
    return np.array(wins) / (2 * len(cases) * len(others))


def auroc_columns(scores: Floats, has_outcome: Booleans) -> dict[str, Any]:
    """The AUROC and its interval as the columns of a result; none if it cannot be computed."""
    area = auroc(scores, has_outcome)
    return (
        {"auroc": area.value, "auroc_lower": area.lower, "auroc_upper": area.upper} if area else {}
    )
