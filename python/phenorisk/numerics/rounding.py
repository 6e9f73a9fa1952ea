"""Round numbers, for whatever would otherwise be a patient's own value or give a small count."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any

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
_STEPS_IN_SPREAD, _FEWEST_STEPS = 20, 5
_FEW_SCORES = 3


def round_down(value: float, digits: int) -> float:
    """To that many significant digits."""
    return float(Context(digits, ROUND_FLOOR).create_decimal(repr(float(value))))


def round_digits(value: float, digits: int) -> float:
    """To the nearest with that many significant digits."""
    return float(f"{value:.{digits}g}")


def is_small(counts: Any, min_cell: int) -> Booleans:
    return np.asarray((counts > 0) & (counts < min_cell))


def round_count(count: Any, min_cell: Any) -> Floats:
    """To the nearest multiple of the minimum cell size."""
    return np.asarray(np.floor(np.round(np.asarray(count) / min_cell, 6) + 0.5) * min_cell)


def round_part(count: Any, whole: Any, min_cell: int, weight: Any) -> Floats:
    """A part of a rounded whole. One person may count as several, so the step is as many times longer."""
    longer = round_count(count, min_cell * np.round(weight).clip(1))
    is_all = round_count(count, min_cell) == whole
    return np.asarray(np.where(is_all, whole, np.minimum(longer, whole)))


def round_size(n_people: Any, min_cell: int) -> Floats:
    """A rounded count to divide by, so never 0."""
    return np.maximum(round_count(n_people, min_cell), min_cell)


def round_average(average: Any, one_person: Any, n_people: Any, min_cell: int) -> Floats:
    """To `min_cell` people's worth, where a person who differs adds `one_person` to the sum.

    The number of people is rounded too, or the step would give it away.
    """
    if min_cell == 1:
        return np.asarray(average, float)
    per_person = one_person / round_size(n_people, min_cell)
    return np.asarray(round_count(average / per_person, min_cell) * per_person)


def usual_difference(known: Floats) -> float:
    """How far from the median are those who differ from it, rounded up. It is 1 for a flag."""
    gaps = known - np.quantile(known, 0.5, method="lower") if len(known) else known
    if not gaps.any():
        return 1
    spread = math.sqrt((gaps**2).sum() / np.count_nonzero(gaps))
    return float(Context(2, ROUND_CEILING).create_decimal(f"{spread:.9g}"))


def in_people(weights: Floats) -> Floats:
    """Scaled to sum to Kish's effective number of people, so that rounding coarsens as they vary."""
    return weights * (weights.sum() / (weights @ weights)) if len(weights) else weights


def round_moments(
    known: Floats, min_cell: int, weights: Floats | None = None
) -> tuple[float, float]:
    """The mean, and a variance above 0, each to `min_cell` people's worth."""
    size = len(known) if weights is None else in_people(weights).sum()
    exact = np.average(known, weights=weights)
    is_flag = ((known == 0) | (known == 1)).all()
    unit = 1 if is_flag else usual_difference(known)
    mean = float(round_average(exact, unit, size, min_cell))
    spread = np.average((known - exact) ** 2, weights=weights)
    # A flag's count would be narrowed down by a second rounding of it.
    variance = (
        mean * (1 - mean) if is_flag else float(round_average(spread, unit**2, size, min_cell))
    )
    return mean, variance or float(min_cell * unit**2 / round_size(size, min_cell))


def round_step(known: Floats) -> float:
    """1, 2 or 5 times a power of ten: up to a twentieth of the spread, and whole for whole numbers.

    It grows so that its multiples have three digits, unless that leaves too few of them.
    """
    for tail in (0.1, 0.01, 0):
        lowest, highest = np.quantile(known, [tail, 1 - tail], method="nearest").tolist()
        if highest > lowest:
            most = round_digits((highest - lowest) / _STEPS_IN_SPREAD, 4)
            power = math.floor(math.log10(most))
            step = max(each for m in (1, 2, 5) if (each := float(f"{m}e{power}")) <= most)
            for largest in (np.abs(known).max(), max(-lowest, highest)):
                third_digit = float(f"1e{math.floor(math.log10(largest)) - 2}")
                if third_digit <= (highest - lowest) / _FEWEST_STEPS:
                    step = max(step, third_digit)
            return max(step, 1) if (known == np.floor(known)).all() else step
    return 1


def step_below(values: Any, step: float) -> Floats:
    """The multiple of `step` at or below each value, as it would be typed.

    Values in float32 are compared in float32, where 5.1 is a little less than itself.
    """
    values = np.asarray(values)
    nearest = np.round(values.astype(float) / step)
    typed, lower = (
        np.round(each * step, -math.floor(math.log10(step))) + 0.0
        for each in (nearest, nearest - 1)
    )
    is_above = (typed.astype(np.float32) if values.dtype == np.float32 else typed) > values
    return np.asarray(np.where(is_above, lower, typed))


def _without_extremes(known: Floats, min_people: int) -> Floats:
    """Under `min_people` at either end take the next person's value."""
    depth = min(min_people, (len(known) + 1) // 2)
    ends = [depth - 1, len(known) - depth]
    return np.asarray(np.clip(known, *np.partition(known, ends)[ends]))


def round_bounds(known: Floats, min_people: int) -> tuple[float, float]:
    """Multiples of a round step, each with `min_people` or more at or beyond it."""
    inner = _without_extremes(known, min_people)
    step = round_step(inner)
    highest = float(step_below(inner.max(), step))
    return min(0 - float(step_below(-inner.min(), step)), highest), highest


def round_cuts(known: Floats, min_people: int, max_cuts: int) -> Floats:
    """Rising multiples of a round step, with `min_people` or more below, between and above them.

    A person at a cut counts as above it.
    """
    if not len(known):
        return np.empty(0)
    values, people = np.unique(known, return_counts=True)
    step = round_step(_without_extremes(known, min_people))
    levels, first = np.unique(step_below(values, step), return_index=True)
    below = (people.cumsum() - people)[first]
    # With more levels than cuts, a cut is due as each of as many equal shares is passed.
    shares = below if len(levels) <= max_cuts + 1 else below * (max_cuts + 1) // len(known)
    cuts, last = [], 0
    for at in np.flatnonzero(len(known) - below >= min_people).tolist():
        if shares[at] > shares[last] and below[at] - below[last] >= min_people:
            cuts.append(levels[at])
            last = at
    return np.array(cuts, float)


def smallest_cell(scores: Floats, has_outcome: Booleans) -> int | None:
    """The fewest cases or non-cases that share a score, if the scores take only a few values.

    Figures about such people follow from a handful of counts, and can be solved for them.
    """
    if len(np.unique(scores[:100])) > _FEW_SCORES:  # Spares sorting everyone.
        return None
    levels, level = np.unique(scores, return_inverse=True)
    if not 0 < len(levels) <= _FEW_SCORES:
        return None
    cells = np.bincount(2 * level + has_outcome)
    return int(cells[cells > 0].min())
