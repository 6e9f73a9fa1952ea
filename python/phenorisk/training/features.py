"""Sparse matrices whose columns know which predictor they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from phenorisk.numerics.arrays import Integers


@dataclass(frozen=True)
class Features:
    """`predictor_ids` look like `phenotype:1152`. `matrix` is CSR, with a row per person."""

    predictor_ids: list[str]
    matrix: Any

    @classmethod
    def indicators(cls, kind: str, rows: Integers, keys: Any, n_rows: int) -> "Features":
        """A one in each of `rows`, in the column of its key. Columns are in order of key."""
        distinct = pc.unique(keys).sort()
        columns = pc.index_in(keys, distinct).to_numpy()
        ones = np.ones(len(rows), np.int8)
        matrix = sparse.csr_array((ones, (rows, columns)), shape=(n_rows, len(distinct)))
        return cls([f"{kind}:{key}" for key in distinct.to_pylist()], matrix)

    @classmethod
    def levels(cls, kind: str, values: Any) -> "Features":
        rows = np.arange(len(values), dtype=np.int32)
        return cls.indicators(kind, rows, pa.chunked_array([values]), len(values))

    @classmethod
    def number(cls, predictor_id: str, values: Integers) -> "Features":
        """Zeros are stored too, since XGBoost takes an absent entry for missing."""
        parts = (values, np.zeros(len(values), np.int32), np.arange(len(values) + 1))
        return cls([predictor_id], sparse.csr_array(parts, shape=(len(values), 1)))

    @classmethod
    def beside(cls, parts: Sequence["Features"]) -> "Features":
        matrix = sparse.hstack([part.matrix for part in parts], format="csr")
        return cls([each for part in parts for each in part.predictor_ids], matrix)

    @property
    def n_people(self) -> Integers:
        return np.bincount(self.matrix.indices, minlength=len(self.predictor_ids))

    def only(self, predictor_ids: Sequence[str]) -> "Features":
        """Those columns in that order; one that no one here has is empty."""
        position = {each: column for column, each in enumerate(self.predictor_ids)}
        n_rows, n_columns = self.matrix.shape
        parts = (self.matrix.data, self.matrix.indices, self.matrix.indptr)
        padded = sparse.csr_array(parts, shape=(n_rows, n_columns + 1))
        columns = np.array([position.get(each, n_columns) for each in predictor_ids], np.int32)
        return Features(list(predictor_ids), padded[:, columns])
