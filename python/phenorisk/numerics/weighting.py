"""What weights, and a person's repeated examples, cost in precision."""

from dataclasses import dataclass

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats, Integers


@dataclass(frozen=True)
class Sampling:
    """`weights` sum to the number of all examples. `persons` is None where no one has two."""

    weights: Floats
    persons: Integers | None = None

    def take(self, rows: Integers | Booleans) -> Sampling:
        return Sampling(self.weights[rows], None if self.persons is None else self.persons[rows])

    def squares(self, values: Floats) -> float:
        """The sum of the squares of each person's total."""
        totals = values if self.persons is None else np.bincount(self.persons, values)
        return float(np.square(totals).sum())

    def design_effect(self, influence: Floats) -> float:
        """A figure's variance over that of as many separate people, none of whom left.

        The weights' sum is fixed, so the part of the influence that goes with them is no error.
        """
        weighted, spare = self.weights * influence, self.weights - 1
        plain, excess = weighted @ influence, self.weights @ spare
        if not plain or (excess < 1e-9 and self.persons is None):
            return 1
        fixed = (weighted @ spare) ** 2 / excess if excess >= 1e-9 else 0
        return max(float((self.squares(weighted) - fixed) / plain), 1)

    def class_weights(self, has_outcome: Booleans) -> tuple[float, float]:
        """Kish's design effects of the cases and the non-cases: how many of each are worth one."""
        cases, others = (
            self.squares(own) / float(own.sum()) if own.any() else 1
            for own in (self.weights * has_outcome, self.weights * ~has_outcome)
        )
        return cases, others


def quantiles(ordered: Floats, weights: Floats, shares: list[float]) -> Floats:
    """Of rising values. With equal weights these are NumPy's."""
    below = weights.cumsum() - weights
    return np.asarray(np.interp(np.multiply(shares, below[-1]), below, ordered))
