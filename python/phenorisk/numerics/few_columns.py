"""With few columns, descent runs on the Hessian itself, so that a sweep costs nothing per row."""

from abc import ABC, abstractmethod

import numpy as np
from numba import njit

from phenorisk.numerics.arrays import Floats, Integers

_MAX_SWEEPS = 2000


class FewColumns(ABC):
    @abstractmethod
    def products(self, working: Integers, weights: Floats) -> tuple[Floats, Floats]:
        """The weighted cross-products of the working columns, and their weighted sums."""

    def minimise_quadratic(
        self,
        coefficients: Floats,
        working: Integers,
        gradient: Floats,
        residuals: Floats,
        weights: Floats,
        penalty: float,
        tolerance: float,
    ) -> tuple[float, Floats]:
        """The intercept's step and the coefficients that minimise the local quadratic model."""
        hessian, sums = self.products(working, weights)
        total_weight, total_residual = weights.sum(), residuals.sum()
        means = sums / total_weight
        hessian -= total_weight * np.outer(means, means)
        moved = coefficients[working]
        # Sweeps are so cheap that going further than asked pays, in fewer passes over the rows.
        _descend(
            hessian, gradient[working] - means * total_residual, moved, penalty, tolerance / 30
        )
        proposal = coefficients.copy()
        proposal[working] = moved
        step = -total_residual / total_weight - means @ (moved - coefficients[working])
        return float(step), proposal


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
