"""Logistic models whose exact numbers could be solved for a small count.

At the optimum, the risks of an indicator's holders sum to their cases, less the penalty. If they have
only a few different risks, that is an equation in a few whole numbers, and 16 digits determine them.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from phenorisk.numerics.arrays import Booleans
from phenorisk.numerics.lasso import LinearFit
from phenorisk.numerics.rounding import round_digits, smallest_cell


def is_solvable(fit: LinearFit, matrix: Any, has_outcome: Booleans, min_cell: int) -> bool:
    """For the holders of some active indicator, or for the people with none."""
    used = np.flatnonzero(fit.coefficients)
    active = matrix[:, used].tocsc()
    scores = active @ fit.coefficients[used]
    groups = [active.indices[first:end] for first, end in pairwise(active.indptr)]
    return any(
        (smallest_cell(scores[rows], has_outcome[rows]) or min_cell) < min_cell
        for rows in [*groups, np.flatnonzero(scores == 0)]
    )


def coarse_fit(fit: LinearFit) -> LinearFit:
    """Two decimals, or two digits of what is under 0.1, so that no predictor drops out."""
    coefficients = [
        round(each, 2) if abs(each) >= 0.1 else round_digits(each, 2)
        for each in fit.coefficients.tolist()
    ]
    return LinearFit(round(fit.intercept, 2), np.array(coefficients, float))
