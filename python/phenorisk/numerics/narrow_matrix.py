"""A sparse matrix of ones with few columns, such as age, sex and the phenotypes."""

from typing import Any

import numpy as np
from numba import njit

from phenorisk.numerics.arrays import Floats, Integers
from phenorisk.numerics.binary_matrix import BinaryMatrix
from phenorisk.numerics.few_columns import FewColumns

MAX_COLUMNS = 300


class NarrowMatrix(FewColumns, BinaryMatrix):
    def __init__(self, matrix: Any) -> None:
        super().__init__(matrix)
        rows = matrix.tocsr()
        self._row_starts = rows.indptr.astype(np.uint64)
        self._columns = rows.indices.astype(np.uint16)

    def products(self, working: Integers, weights: Floats) -> tuple[Floats, Floats]:
        pairs = np.zeros((self.shape[1], self.shape[1]))
        _add_pairs(self._row_starts, self._columns, weights, pairs)
        pairs = pairs[np.ix_(working, working)]
        sums = pairs.diagonal()
        return pairs + pairs.T - np.diag(sums), sums


@njit(cache=True, nogil=True)
def _add_pairs(starts: Integers, columns: Integers, weights: Floats, pairs: Floats) -> None:
    """Each pair of a row's columns once."""
    for row in range(len(weights)):
        weight, end = weights[row], starts[row + 1]
        for first in range(starts[row], end):
            column = columns[first]
            for second in range(first, end):
                pairs[column, columns[second]] += weight
