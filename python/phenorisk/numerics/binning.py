"""What trees may see: numbers as bins between round cuts, and no indicator with a small count."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.rounding import is_small, round_cuts

MAX_BINS = 128


@dataclass(frozen=True)
class Bins:
    cuts: dict[int, Floats]  # By column, for those that are not indicators.
    is_withheld: Booleans

    def of(self, rows: Any) -> Any:
        """Compared in float32, as XGBoost will compare the raw values."""
        binned = rows.astype(np.float32)
        cells = binned.data if sparse.issparse(rows) else binned
        for column, cuts in self.cuts.items():
            at = _cells_of(rows, column)
            own = np.array(cells[at])
            is_known = ~np.isnan(own)
            own[is_known] = np.searchsorted(cuts.astype(np.float32), own[is_known], "right")
            cells[at] = own
        cells[..., self.is_withheld[rows.indices if sparse.issparse(rows) else ...]] = np.nan
        return binned


def _cells_of(rows: Any, column: int) -> Any:
    return np.flatnonzero(rows.indices == column) if sparse.issparse(rows) else np.s_[:, column]


def learn_bins(rows: Any, cases: Floats, others: Floats, min_cell: int) -> Bins:
    """Row i is `cases[i]` cases and `others[i]` non-cases. A sparse row holds what it stores."""
    classes = np.column_stack([cases, others])
    people = classes.sum(axis=1).astype(int)
    if sparse.issparse(rows):
        numbers = {}
        for column in np.unique(rows.indices[rows.data != 1]).tolist():
            at = _cells_of(rows, column)
            owners = np.searchsorted(rows.indptr, at, "right") - 1
            numbers[column] = np.repeat(rows.data[at], people[owners])
        holders = rows.T @ classes
        counts = np.hstack([holders, classes.sum(axis=0) - holders])
    else:
        numbers = {
            column: np.repeat(own, people * ~np.isnan(own))
            for column, own in enumerate(rows.T)
            if ((own != 0) & (own != 1) & ~np.isnan(own)).any()
        }
        counts = np.array([[*(own == 1) @ classes, *(own == 0) @ classes] for own in rows.T])
    is_withheld = np.asarray(is_small(counts, min_cell).any(axis=1))
    is_withheld[list(numbers)] = False
    return Bins(
        {
            column: round_cuts(known.astype(np.float32), min_cell, MAX_BINS - 1)
            for column, known in numbers.items()
        },
        is_withheld,
    )
