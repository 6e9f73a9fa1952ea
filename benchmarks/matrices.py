"""Claims-like 0/1 matrices with a planted outcome, for timing the fits alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from phenorisk.numerics.arrays import Booleans, Integers
from scipy import sparse
from scipy.optimize import brentq
from scipy.special import expit


@dataclass(frozen=True)
class Problem:
    matrix: Any
    has_outcome: Booleans
    fold: Integers

    def rows(self, chosen: slice | Booleans) -> Problem:
        return Problem(self.matrix[chosen], self.has_outcome[chosen], self.fold[chosen])


def problem(n_rows: int, n_codes: int, per_row: float, seed: int, binned: bool = True) -> Problem:
    """Age, sex and codes with a long tail. Older and sicker people have more; 6% are cases."""
    random = np.random.default_rng(seed)
    age = random.normal(55, 15, n_rows).clip(10, 104).astype(np.int8)
    burden = np.exp(0.5 * random.normal(size=n_rows) + (age - 55) / 50)
    rows = np.repeat(np.arange(n_rows), random.poisson(per_row * burden / burden.mean()))
    ranks = (10 * (1 + n_codes / 10) ** random.random(len(rows)) - 10).astype(int)
    codes = sparse.csr_array((np.ones(len(rows), bool), (rows, ranks)), (n_rows, n_codes))
    codes = codes.astype(np.int8)
    effects = random.normal(0.2, 0.4, n_codes) * (
        random.random(n_codes) < 30 / (30 + np.arange(n_codes))
    )
    first, second = codes[:, :2].toarray().T
    log_odds = codes @ effects / max(per_row / 15, 1) + (age - 55) / 30 - 1.5 * first * second
    shift = brentq(lambda each: expit(log_odds + each).mean() - 0.06, -50, 50)
    ages = age[:, None] // 5 == np.arange(2, 21) if binned else age[:, None]
    people = np.column_stack([ages, random.random(n_rows) < 0.5]).astype(np.int8)
    return Problem(
        sparse.hstack([sparse.csr_array(people), codes], format="csr"),
        random.random(n_rows) < expit(log_odds + shift),
        np.arange(n_rows) % 3 + 1,
    )
