"""Telling copies of a row from different people who happen to be alike."""

import numpy as np

from phenorisk.numerics.arrays import Floats, Integers


class Copies:
    """Is given each predictor column in turn."""

    def __init__(self, n_rows: int) -> None:
        self._patterns: Integers = np.zeros(n_rows, np.int64)
        self._pairs_by_chance = n_rows * (n_rows - 1) / 2  # If the columns were independent.
        self._any_alike = True

    def add(self, values: Floats) -> None:
        if self._any_alike:
            _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
            self._pairs_by_chance *= np.sum((counts / len(values)) ** 2)
            seen, self._patterns = np.unique(
                self._patterns * len(counts) + codes, return_inverse=True
            )
            self._any_alike = len(seen) < len(values)

    def originals(self, person_ids: Integers) -> Integers:
        """The lowest id among each row's copies, or its own id where chance explains them."""
        sizes = np.bincount(self._patterns)
        expected = self._pairs_by_chance
        if np.sum(sizes * (sizes - 1) / 2) <= 2 * expected + 3 * expected**0.5:
            return person_ids
        lowest = np.full(len(sizes), person_ids.max())
        np.minimum.at(lowest, self._patterns, person_ids)
        # So many alike are a common kind of patient, whom both sides of the split need.
        is_common = sizes > max(20, len(person_ids) / 50)
        return np.where(is_common[self._patterns], person_ids, lowest[self._patterns])
