"""A dense matrix with few columns, with the three products that the LASSO needs."""

import numpy as np
from numba import njit

from phenorisk.numerics.arrays import Floats, Integers

_MAX_SWEEPS = 2000
_BLOCK = 8192


class DenseMatrix:
    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self.shape = (matrix.shape[0], matrix.shape[1])

    def times(self, coefficients: Floats) -> Floats:
        return self._matrix @ coefficients

    def column_sums(self, values: Floats) -> Floats:
        return values @ self._matrix

    def minimise_quadratic(
        self,
        coefficients: Floats,
        working: Integers,
        residuals: Floats,
        weights: Floats,
        penalty: float,
        tolerance: float,
    ) -> tuple[float, Floats]:
        """Descends on the Hessian itself, so that a sweep costs nothing per row."""
        hessian = np.zeros((len(working), len(working)))
        for at in range(0, len(weights), _BLOCK):
            block = self._matrix[at : at + _BLOCK].take(working, axis=1)
            block *= np.sqrt(weights[at : at + _BLOCK, None])
            hessian += block.T @ block
        total_weight, total_residual = weights.sum(), residuals.sum()
        means = self.column_sums(weights)[working] / total_weight
        hessian -= total_weight * np.outer(means, means)
        slopes = self.column_sums(residuals)[working] - means * total_residual
        moved = coefficients[working]
        _descend(hessian, slopes, moved, penalty, tolerance)
        proposal = coefficients.copy()
        proposal[working] = moved
        return float(
            -total_residual / total_weight - means @ (moved - coefficients[working])
        ), proposal


@njit(cache=True, nogil=True)
def _descend(
    hessian: Floats, slopes: Floats, coefficients: Floats, penalty: float, tolerance: float
) -> None:
    for _ in range(_MAX_SWEEPS):
        largest_move = 0.0
        for column in range(len(slopes)):
            curvature = hessian[column, column]
            if curvature < 1e-10:
                continue
            pull = coefficients[column] * curvature - slopes[column]
            target = (pull - min(max(pull, -penalty), penalty)) / curvature
            move = target - coefficients[column]
            if move != 0:
                coefficients[column] = target
                for other in range(len(slopes)):
                    slopes[other] += hessian[column, other] * move
                largest_move = max(largest_move, abs(move) * curvature)
        if largest_move <= tolerance:
            break
