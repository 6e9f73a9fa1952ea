"""Making the people whose outcome is known stand for everyone, indicator by indicator.

If a code's holders leave early, as with one that came into use lately, their cases are seen and
their non-cases are not. A model would take that for a high risk.
"""

from typing import Any

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats, Integers

_STANDARD_ERRORS, _LEAST_GAP = 3, 0.05
_FEWEST_FOLLOWED = 5
_PASSES = 5


def balanced(
    matrix: Any, has_outcome: Booleans, days: Integers, weights: Floats
) -> tuple[Floats, Booleans]:
    """New weights, and the columns that too few holders are followed for. The censored weigh 0.

    Where a column's weighted holders are not as many as its holders, its cases and its non-cases are
    scaled to what the holders' own Aalen-Johansen estimate implies.
    """
    n_holders = matrix.T @ np.ones(len(weights))
    error = _STANDARD_ERRORS * (1 + np.sqrt(n_holders * np.mean((weights - 1) ** 2)))
    is_off = np.abs(matrix.T @ weights - n_holders) > np.maximum(error, _LEAST_GAP * n_holders)
    is_known = weights > 0
    is_followed = is_known & ~has_outcome & (days == days.max(initial=0))
    is_lost = is_off & (matrix.T @ is_followed.astype(float) < _FEWEST_FOLLOWED)
    holders, targets = matrix[:, np.flatnonzero(is_off & ~is_lost)].tocsc(), []
    for rows in np.split(holders.indices, holders.indptr[1:])[:-1]:
        n_cases = len(rows) * _incidence(days[rows], has_outcome[rows], is_known[rows])
        cases, others = rows[has_outcome[rows]], rows[~has_outcome[rows]]
        targets += [(cases, n_cases), (others, len(rows) - n_cases)]
    if not targets:
        return weights, is_lost
    moved = weights.copy()
    for _ in range(_PASSES):
        for rows, target in targets:
            moved[rows] *= target / (moved[rows].sum() or 1)
        for rows in (has_outcome, ~has_outcome):
            moved[rows] *= weights[rows].sum() / (moved[rows].sum() or 1)
    return np.where(is_known, moved.clip(1), 0), is_lost


def _incidence(days: Integers, has_outcome: Booleans, is_known: Booleans) -> float:
    _, day = np.unique(days, return_inverse=True)
    at_risk = np.bincount(day)[::-1].cumsum()[::-1]
    event_free = np.append(1, np.cumprod(1 - np.bincount(day, is_known) / at_risk)[:-1])
    return float(np.sum(event_free * np.bincount(day, has_outcome) / at_risk))
