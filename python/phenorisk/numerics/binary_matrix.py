"""A sparse matrix of ones, with the three products that the LASSO needs."""

from typing import Any

import numpy as np
from numba import njit

from phenorisk.numerics.arrays import Floats, Integers

_MAX_SWEEPS = 500


class BinaryMatrix:
    def __init__(self, matrix: Any) -> None:
        columns = matrix.tocsc()
        self.shape: tuple[int, int] = columns.shape
        self._starts = columns.indptr.astype(np.int64)
        # Unsigned, so that compiled code need not check for negative indexes.
        self._rows = columns.indices.astype(np.int32, copy=False).view(np.uint32)

    def times(self, coefficients: Floats) -> Floats:
        product = np.zeros(self.shape[0])
        _add_columns(self._starts, self._rows, coefficients, product)
        return product

    def column_sums(self, values: Floats) -> Floats:
        sums = np.empty(self.shape[1])
        _sum_columns(self._starts, self._rows, values, sums)
        return sums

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
        proposal = coefficients.copy()
        # Changes to the residuals need few digits, and in single precision they stay in the cache.
        step = _descend(
            self._starts, self._rows, proposal, working, gradient,
            np.zeros(len(weights), np.float32), weights.astype(np.float32),
            float(residuals.sum()), float(weights.sum()), np.empty(len(working)),
            np.arange(len(working)), penalty, tolerance,
        )  # fmt: skip
        return float(step), proposal


@njit(cache=True, nogil=True, inline="always")
def _column_sum(starts: Integers, rows: Integers, column: int, values: Floats) -> float:
    """Four running sums, so that each addition need not wait for the last."""
    a = b = c = d = 0.0
    own = rows[starts[column] : starts[column + 1]]
    for at in range(len(own) // 4):
        a += values[own[4 * at]]
        b += values[own[4 * at + 1]]
        c += values[own[4 * at + 2]]
        d += values[own[4 * at + 3]]
    for row in own[len(own) // 4 * 4 :]:
        a += values[row]
    return (a + b) + (c + d)


@njit(cache=True, nogil=True)
def _sum_columns(starts: Integers, rows: Integers, values: Floats, sums: Floats) -> None:
    for column in range(len(sums)):
        sums[column] = _column_sum(starts, rows, column, values)


@njit(cache=True, nogil=True)
def _add_columns(starts: Integers, rows: Integers, coefficients: Floats, product: Floats) -> None:
    for column in range(len(coefficients)):
        coefficient = coefficients[column]
        if coefficient != 0:
            for row in rows[starts[column] : starts[column + 1]]:
                product[row] += coefficient


@njit(cache=True, nogil=True)
def _descend(
    starts: Integers,
    rows: Integers,
    coefficients: Floats,
    working: Integers,
    gradient: Floats,
    changes: Any,
    weights: Any,
    total_residual: float,
    total_weight: float,
    column_weights: Floats,
    order: Integers,
    penalty: float,
    tolerance: float,
) -> float:
    """Coordinate descent on columns centred implicitly, which keeps the intercept at its optimum."""
    for at in range(len(working)):
        column_weights[at] = _column_sum(starts, rows, working[at], weights)
    state = 1
    for _ in range(_MAX_SWEEPS):
        largest_move = 0.0
        # Codes mostly rise together, and a fixed order then takes several times as many sweeps.
        for last in range(len(order) - 1, 0, -1):
            state = state * 48271 % 2147483647
            other = state % (last + 1)
            order[last], order[other] = order[other], order[last]
        for at in order:
            column, mean = working[at], column_weights[at] / total_weight
            curvature = column_weights[at] * (1 - mean)
            if curvature < 1e-10:
                continue
            slope = (
                gradient[column]
                + _column_sum(starts, rows, column, changes)
                - mean * total_residual
            )
            pull = coefficients[column] * curvature - slope
            target = (pull - min(max(pull, -penalty), penalty)) / curvature
            move = target - coefficients[column]
            if move != 0:
                coefficients[column] = target
                short_move = np.float32(move)
                for row in rows[starts[column] : starts[column + 1]]:
                    changes[row] += weights[row] * short_move
                total_residual += column_weights[at] * move
                largest_move = max(largest_move, abs(move) * curvature)
        if largest_move <= tolerance:
            break
    return -total_residual / total_weight
