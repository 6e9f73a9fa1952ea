"""A sparse matrix, with the three products that the LASSO needs.

Where every entry is 1, `entries` is None, and numba compiles each kernel without reading them.
"""

from typing import Any

import numpy as np
from numba import njit

from phenorisk.numerics.arrays import Floats, Integers

_MAX_SWEEPS = 500


def entries_of(matrix: Any) -> Floats | None:
    return None if (matrix.data == 1).all() else matrix.data.astype(float)


class SparseMatrix:
    def __init__(self, matrix: Any) -> None:
        columns = matrix.tocsc()
        self.shape: tuple[int, int] = columns.shape
        self._starts = columns.indptr.astype(np.int64)
        # Unsigned, so that compiled code need not check for negative indexes.
        self._rows = columns.indices.astype(np.int32, copy=False).view(np.uint32)
        self._entries = entries_of(columns)

    def times(self, coefficients: Floats) -> Floats:
        product = np.zeros(self.shape[0])
        _add_columns(self._starts, self._rows, self._entries, coefficients, product)
        return product

    def column_sums(self, values: Floats) -> Floats:
        sums = np.empty(self.shape[1])
        _sum_columns(self._starts, self._rows, self._entries, values, sums)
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
            self._starts, self._rows, self._entries, proposal, working, gradient,
            np.zeros(len(weights), np.float32), weights.astype(np.float32),
            float(residuals.sum()), float(weights.sum()), np.empty((2, len(working))),
            np.arange(len(working)), penalty, tolerance,
        )  # fmt: skip
        return float(step), proposal


@njit(cache=True, nogil=True)
def _column_sum(
    starts: Integers,
    rows: Integers,
    entries: Floats | None,
    column: int,
    values: Floats,
    power: int,
) -> float:
    """Four running sums, so that each addition need not wait for the last."""
    a = b = c = d = 0.0
    own = rows[starts[column] : starts[column + 1]]
    if entries is not None:
        for at, entry in enumerate(entries[starts[column] : starts[column + 1]]):
            a += values[own[at]] * (entry if power == 1 else entry * entry)
        return a
    for at in range(len(own) // 4):
        a += values[own[4 * at]]
        b += values[own[4 * at + 1]]
        c += values[own[4 * at + 2]]
        d += values[own[4 * at + 3]]
    for row in own[len(own) // 4 * 4 :]:
        a += values[row]
    return (a + b) + (c + d)


@njit(cache=True, nogil=True)
def _sum_columns(
    starts: Integers, rows: Integers, entries: Floats | None, values: Floats, sums: Floats
) -> None:
    for column in range(len(sums)):
        sums[column] = _column_sum(starts, rows, entries, column, values, 1)


@njit(cache=True, nogil=True)
def _add_columns(
    starts: Integers, rows: Integers, entries: Floats | None, coefficients: Floats, product: Floats
) -> None:
    for column in range(len(coefficients)):
        coefficient, first = coefficients[column], starts[column]
        if coefficient != 0:
            for at, row in enumerate(rows[first : starts[column + 1]]):
                product[row] += (
                    coefficient if entries is None else coefficient * entries[first + at]
                )


@njit(cache=True, nogil=True)
def _descend(
    starts: Integers,
    rows: Integers,
    entries: Floats | None,
    coefficients: Floats,
    working: Integers,
    gradient: Floats,
    changes: Any,
    weights: Any,
    total_residual: float,
    total_weight: float,
    moments: Floats,
    order: Integers,
    penalty: float,
    tolerance: float,
) -> float:
    """Coordinate descent on columns centred implicitly, which keeps the intercept at its optimum."""
    column_weights, squares = moments[0], moments[1]
    for at, column in enumerate(working):
        column_weights[at] = squares[at] = _column_sum(starts, rows, entries, column, weights, 1)
        if entries is not None:
            squares[at] = _column_sum(starts, rows, entries, column, weights, 2)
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
            curvature = squares[at] - column_weights[at] * mean
            if curvature < 1e-10:
                continue
            slope = (
                gradient[column]
                + _column_sum(starts, rows, entries, column, changes, 1)
                - mean * total_residual
            )
            pull = coefficients[column] * curvature - slope
            target = (pull - min(max(pull, -penalty), penalty)) / curvature
            move = target - coefficients[column]
            if move != 0:
                coefficients[column] = target
                short_move, first = np.float32(move), starts[column]
                for place, row in enumerate(rows[first : starts[column + 1]]):
                    change = weights[row] * short_move
                    changes[row] += change if entries is None else change * entries[first + place]
                total_residual += column_weights[at] * move
                largest_move = max(largest_move, abs(move) * curvature)
        if largest_move <= tolerance:
            break
    return -total_residual / total_weight
