"""What weighting for loss to follow-up costs in precision.

Weights here are of the people whose outcome is known, and sum to the number of all people.
"""

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats


def design_effect(influence: Floats, weights: Floats) -> float:
    """A figure's variance over what it would be had no one left, from each person's influence on it.

    The weights' sum is fixed, so the part of the influence that goes with them is no source of error.
    """
    weighted, spare = weights * influence, weights - 1
    plain, excess = weighted @ influence, weights @ spare
    if excess < 1e-9 or not plain:
        return 1
    return max(float((weighted @ weighted - (weighted @ spare) ** 2 / excess) / plain), 1)


def class_weights(has_outcome: Booleans, weights: Floats) -> tuple[float, float]:
    """Kish's design effects of the cases and the non-cases: how many weighted ones are worth one."""
    cases, others = (weights[each] for each in (has_outcome, ~has_outcome))
    return _kish(cases), _kish(others)


def _kish(weights: Floats) -> float:
    return float(np.square(weights).sum() / weights.sum()) if weights.any() else 1


def quantiles(ordered: Floats, weights: Floats, shares: list[float]) -> Floats:
    """Of rising values. With equal weights these are NumPy's."""
    below = weights.cumsum() - weights
    return np.asarray(np.interp(np.multiply(shares, below[-1]), below, ordered))
