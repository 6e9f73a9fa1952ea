"""Round numbers, for whatever would otherwise be a patient's own value or give a small count."""

import math
from decimal import ROUND_FLOOR, Context

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats

# Forty values to a decade, each of two digits, from 0.01% to 95%.
RISK_GRID = np.array(
    [
        float(f"{digits}e{exponent}")
        for exponent in range(-5, -1)
        for digits in (*range(10, 30), *range(30, 50, 2), *range(50, 100, 5))
    ]
)
_STEPS_IN_SPREAD = 20
_FEW_SCORES = 3


def round_down(value: float, digits: int) -> float:
    """To that many significant digits."""
    return float(Context(digits, ROUND_FLOOR).create_decimal(repr(float(value))))


def round_count(count: Floats | float, min_cell: int) -> Floats:
    """To the nearest multiple of the minimum cell size."""
    return np.floor(np.asarray(count) / min_cell + 0.5) * min_cell


def round_step(known: Floats) -> float:
    """1, 2 or 5 times a power of ten: up to a twentieth of the spread, and whole for whole numbers."""
    for tail in (0.1, 0.01, 0):
        lowest, highest = np.quantile(known, [tail, 1 - tail], method="nearest")
        if highest > lowest:
            most = (highest - lowest) / _STEPS_IN_SPREAD
            power = math.floor(math.log10(most))
            step = max(
                float(f"{m}e{power}") for m in (1, 2, 5) if m == 1 or m * 10.0**power <= most
            )
            return max(step, 1) if (known == np.floor(known)).all() else step
    return 1


def step_below(values: Floats, step: float) -> Floats:
    """The multiple of `step` at or below each value, as it would be typed."""
    multiples = np.floor(np.round(values / step, 6)) * step
    return np.asarray(np.round(multiples, -math.floor(math.log10(step))) + 0.0)


def round_cuts(known: Floats, min_people: int, max_cuts: int) -> Floats:
    """Rising multiples of a round step, with `min_people` or more below, between and above them.

    A person at a cut counts as above it.
    """
    if not len(known):
        return np.empty(0)
    levels, counts = np.unique(step_below(known, round_step(known)), return_counts=True)
    below = counts.cumsum() - counts
    cuts: list[float] = []
    last = 0
    for level, n_below in zip(levels.tolist(), below.tolist(), strict=True):
        is_due = len(levels) <= max_cuts or n_below * max_cuts // len(
            known
        ) > last * max_cuts // len(known)
        if is_due and min(n_below - last, len(known) - n_below) >= min_people:
            cuts.append(level)
            last = n_below
    return np.array(cuts)


def smallest_cell(scores: Floats, has_outcome: Booleans) -> int | None:
    """The fewest cases or non-cases that share a score, if the scores take only a few values.

    Figures about such people follow from a handful of counts, and can be solved for them.
    """
    levels, level = np.unique(scores, return_inverse=True)
    if not 0 < len(levels) <= _FEW_SCORES:
        return None
    cells = np.bincount(2 * level + has_outcome)
    return int(cells[cells > 0].min())
