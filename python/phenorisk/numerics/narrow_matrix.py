"""A sparse matrix with few columns, such as age, sex and the phenotypes."""

from typing import Any

import numpy as np
from numba import njit

from phenorisk.numerics.arrays import Floats, Integers
from phenorisk.numerics.few_columns import FewColumns
from phenorisk.numerics.sparse_matrix import SparseMatrix, entries_of

MAX_COLUMNS = 300


class NarrowMatrix(FewColumns, SparseMatrix):
    def __init__(self, matrix: Any) -> None:
        super().__init__(matrix)
        rows = matrix.tocsr()
        self._row_starts = rows.indptr.astype(np.uint64)
        self._columns = rows.indices.astype(np.uint16)
        self._row_entries = entries_of(rows)

    def products(self, working: Integers, weights: Floats) -> tuple[Floats, Floats]:
        pairs = np.zeros((self.shape[1], self.shape[1]))
        _add_pairs(self._row_starts, self._columns, self._row_entries, weights, pairs)
        pairs = pairs[np.ix_(working, working)]
        squares = pairs.diagonal()
        sums = squares if self._row_entries is None else self.column_sums(weights)[working]
        return pairs + pairs.T - np.diag(squares), sums


@njit(cache=True, nogil=True)
def _add_pairs(
    starts: Integers, columns: Integers, entries: Floats | None, weights: Floats, pairs: Floats
) -> None:
    """Each pair of a row's columns once."""
    for row in range(len(weights)):
        weight, end = weights[row], starts[row + 1]
        for first in range(starts[row], end):
            column, scaled = columns[first], weight if entries is None else weight * entries[first]
            for second in range(first, end):
                pairs[column, columns[second]] += (
                    scaled if entries is None else scaled * entries[second]
                )
