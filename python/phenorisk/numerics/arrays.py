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
_MAX_LOG_ODDS = 700  # Its exponential is near the largest float.


@dataclass(frozen=True)
class Outcomes:
    """Row i stands for `people[i]` people with the same predictors, `cases[i]` of them cases."""

    cases: Floats
    people: Floats

    def loss(self, log_odds: Floats) -> float:
        """Summed negative log-likelihood."""
        return self.loss_and_risks(log_odds)[0]

    def loss_and_risks(self, log_odds: Floats) -> tuple[float, Floats]:
        """Both from one exponential, in place, since this is half of a narrow fit."""
        odds = np.exp(np.minimum(log_odds, _MAX_LOG_ODDS))
        terms = odds + 1
        risks = np.divide(odds, terms, out=odds)
        np.log(terms, out=terms)
        if log_odds.max(initial=0) > _MAX_LOG_ODDS:
            np.maximum(terms, log_odds, out=terms)
        terms *= self.people
        terms -= self.cases * log_odds
        return float(terms.sum()), risks

    @property
    def log_odds(self) -> float:
        return float(np.log(self.cases.sum() / (self.people.sum() - self.cases.sum())))


Sample = tuple[Any, Outcomes]


class Folds:
    """A training set and its cross-validation folds.

    Identical rows of a sparse matrix are merged, which shrinks narrow designs many times over.
    """

    def __init__(
        self, matrix: Any, has_outcome: Booleans, fold: Integers, weights: Floats | None = None
    ) -> None:
        self._has_outcome = has_outcome
        self._fold = fold
        self.ids = np.unique(fold).tolist()
        self._weights = np.ones(len(fold)) if weights is None else weights
        self.n_people = float(self._weights.sum())
        if sparse.issparse(matrix):
            hashes = _row_hashes(matrix)
            distinct, self._row = np.unique(hashes, return_inverse=True)
            example = np.empty(len(distinct), np.int64)
            example[self._row] = np.arange(len(fold))
            self._matrix = matrix[example]
        else:
            self._matrix, self._row = matrix, np.arange(len(fold))

    def whole(self) -> Sample:
        return self._sample(self._weights)

    def heads(self) -> Outcomes:
        """The real people of each row of `whole`, whatever they weigh."""
        return self._sample(np.sign(self._weights))[1]

    def split(self, fold_id: int, max_others: int | None = None) -> tuple[Sample, Sample]:
        """The people to fit on, and those held out.

        Past `max_others` non-cases in all, evenly spaced ones are weighted to stand for the rest.
        """
        weights = self._weights.copy()
        others = np.flatnonzero(~self._has_outcome)
        if max_others is not None and len(others) > max_others:
            weights[others] = 0
            # Fold by fold, or the spacing could fall in step with how the folds were dealt.
            others = others[np.argsort(self._fold[others], kind="stable")]
            kept = others[np.arange(max_others) * len(others) // max_others]
            weights[kept] = self._weights[kept] * len(others) / max_others
        is_held_out = self._fold == fold_id
        return self._sample(weights * ~is_held_out), self._sample(weights * is_held_out)

    @property
    def n_cases(self) -> int:
        return int(self._has_outcome.sum())

    def _sample(self, weights: Floats) -> Sample:
        size = self._matrix.shape[0]
        people, cases = (
            np.bincount(self._row, each, size).astype(float, copy=False)
            for each in (weights, weights * self._has_outcome)
        )
        rows = np.flatnonzero(people)
        matrix = self._matrix if len(rows) == size else self._matrix[rows]
        return matrix, Outcomes(cases[rows], people[rows])


def _row_hashes(matrix: Any) -> NDArray[np.uint64]:
    """A random projection modulo 2**64; two rows in a million collide with odds of 1 in 10**7."""
    weights = np.random.default_rng(0).integers(0, 2**64, matrix.shape[1], dtype=np.uint64)
    blocks = range(0, matrix.shape[0], 100_000)
    return np.concatenate([_as_whole(matrix[at : at + 100_000]) @ weights for at in blocks])


def _as_whole(matrix: Any) -> Any:
    """Different values become different whole numbers. A float's bits are mixed, as most are 0."""
    if matrix.dtype.kind != "f":
        return matrix.astype(np.uint64)
    bits = matrix.data.astype(float).view(np.uint64) + 1
    bits = (bits ^ (bits >> 32)) * np.uint64(0x9E3779B97F4A7C15)
    return sparse.csr_array((bits ^ (bits >> 32), matrix.indices, matrix.indptr), matrix.shape)
