"""A dense matrix with few columns, with the products that the LASSO needs."""

import numpy as np

from phenorisk.numerics.arrays import Floats, Integers
from phenorisk.numerics.few_columns import FewColumns

_BLOCK = 8192


class DenseMatrix(FewColumns):
    def __init__(self, matrix: Floats) -> None:
        self._matrix = matrix
        self.shape = (matrix.shape[0], matrix.shape[1])

    def times(self, coefficients: Floats) -> Floats:
        return self._matrix @ coefficients

    def column_sums(self, values: Floats) -> Floats:
        return values @ self._matrix

    def products(self, working: Integers, weights: Floats) -> tuple[Floats, Floats]:
        products = np.zeros((len(working), len(working)))
        for at in range(0, len(weights), _BLOCK):
            block = self._matrix[at : at + _BLOCK].take(working, axis=1)
            block *= np.sqrt(weights[at : at + _BLOCK, None])
            products += block.T @ block
        return products, self.column_sums(weights)[working]
