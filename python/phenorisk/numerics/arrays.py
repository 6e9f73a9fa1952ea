"""Array types, and outcomes in the counted form that every fit takes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Booleans = NDArray[np.bool_]
# `map`, or a thread pool's: results must not depend on which.
Mapper = Callable[..., Iterable[Any]]


@dataclass(frozen=True)
class Outcomes:
    """Row i stands for `people[i]` people with the same predictors, `cases[i]` of them cases."""

    cases: Floats
    people: Floats

    def loss(self, log_odds: Floats) -> float:
        """Summed negative log-likelihood."""
        softplus = np.maximum(log_odds, 0) + np.log1p(np.exp(-np.abs(log_odds)))
        return float(np.sum(self.people * softplus - self.cases * log_odds))

    @property
    def log_odds(self) -> float:
        return float(np.log(self.cases.sum() / (self.people.sum() - self.cases.sum())))


Sample = tuple[Any, Outcomes]


class Folds:
    """A training set and its cross-validation folds.

    Identical rows of a sparse matrix of whole numbers are merged, which shrinks narrow designs
    many times over.
    """

    def __init__(self, matrix: Any, has_outcome: Booleans, fold: Integers) -> None:
        self._has_outcome = has_outcome
        self._fold = fold
        self.ids = np.unique(fold).tolist()
        self.n_people = len(fold)
        if sparse.issparse(matrix):
            _, first, self._row = np.unique(
                _row_hashes(matrix), return_index=True, return_inverse=True
            )
            self._matrix = matrix[first]
        else:
            self._matrix, self._row = matrix, np.arange(len(fold))

    def whole(self) -> Sample:
        return self._sample(np.ones(self.n_people, bool))

    def split(self, fold_id: int) -> tuple[Sample, Sample]:
        """The people to fit on, and those held out."""
        return self._sample(self._fold != fold_id), self._sample(self._fold == fold_id)

    def _sample(self, chosen: Booleans) -> Sample:
        size = self._matrix.shape[0]
        people = np.bincount(self._row[chosen], minlength=size).astype(float)
        cases = np.bincount(self._row[chosen & self._has_outcome], minlength=size).astype(float)
        rows = np.flatnonzero(people)
        matrix = self._matrix if len(rows) == size else self._matrix[rows]
        return matrix, Outcomes(cases[rows], people[rows])


def _row_hashes(matrix: Any) -> NDArray[np.uint64]:
    """A random projection modulo 2**64; two rows in a million collide with odds of 1 in 10**7."""
    weights = np.random.default_rng(0).integers(0, 2**64, matrix.shape[1], dtype=np.uint64)
    blocks = range(0, matrix.shape[0], 100_000)
    return np.concatenate([matrix[at : at + 100_000].astype(np.uint64) @ weights for at in blocks])
