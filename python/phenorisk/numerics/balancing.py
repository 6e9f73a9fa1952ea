"""Making the people whose outcome is known stand for everyone, indicator by indicator.

If a code's holders leave early, as with one that came into use lately, their cases are seen and
their non-cases are not. A model would take that for a high risk.
"""

from typing import Any

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats

_STANDARD_ERRORS, _LEAST_GAP = 3, 0.05
_MOST_FACTOR = 10
_PASSES = 5


def balanced(matrix: Any, has_outcome: Booleans, weights: Floats) -> tuple[Floats, Booleans]:
    """New weights for the non-cases, and the columns whose holders too few of them could stand for."""
    n_holders, weighted = matrix.T @ np.ones(len(weights)), matrix.T @ weights
    error = np.sqrt(n_holders * np.mean((weights - 1) ** 2))
    is_off = np.abs(weighted - n_holders) > np.maximum(
        _STANDARD_ERRORS * error, _LEAST_GAP * n_holders
    )
    wanted = n_holders - matrix.T @ (weights * has_outcome)
    is_lost = is_off & (wanted > _MOST_FACTOR * (matrix.T @ (weights * ~has_outcome)))
    columns = np.flatnonzero(is_off & ~is_lost & (wanted > 0))
    if not len(columns):
        return weights, is_lost
    others = np.flatnonzero(~has_outcome & (weights > 0))
    holders, own = matrix[others][:, columns].tocsc(), weights[others]
    total = own.sum()
    for _ in range(_PASSES):
        for at, target in enumerate(wanted[columns]):
            rows = holders.indices[holders.indptr[at] : holders.indptr[at + 1]]
            own[rows] *= target / own[rows].sum()
        own *= total / own.sum()
    weights = weights.copy()
    weights[others] = own.clip(1)
    return weights, is_lost
