"""Naive Bayes that skips missing values, in learning and in prediction.

Values are a matrix with NaN for missing. A column with `n_levels` above 0 holds level numbers and
gets add-one counts; any other is Gaussian in each class.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit

from phenorisk.numerics.arrays import Booleans, Floats, Integers, Outcomes
from phenorisk.numerics.discrimination import column_aurocs
from phenorisk.numerics.rounding import (
    in_people,
    is_small,
    round_count,
    round_digits,
    round_moments,
)

# Backward selection takes the fewest features that lose no more AUROC than this.
_SELECTION_TOLERANCE = 0.001
_LOG_SCALES = (-6, 1)


@dataclass(frozen=True)
class Evidence:
    """One feature's log-likelihood ratio: by level, or as a quadratic in its value."""

    by_level: list[float]
    quadratic: list[float]

    def of(self, values: Floats) -> Floats:
        if self.by_level:
            return np.take([*self.by_level, 0.0], np.nan_to_num(values, nan=-1).astype(int))
        centre, constant, slope, curve = self.quadratic
        return np.nan_to_num(constant + (values - centre) * (slope + curve * (values - centre)))


def learn_evidence(
    values: Floats,
    has_outcome: Booleans,
    n_levels: int,
    min_cell: int = 1,
    weights: Floats | None = None,
) -> Evidence:
    """From rounded counts and moments. A level with a small count of people is taken as missing."""
    weights = np.ones(len(values)) if weights is None else weights
    is_known = ~np.isnan(values)
    groups = [(values[at], weights[at]) for at in (is_known & has_outcome, is_known & ~has_outcome)]
    if n_levels:
        people = np.array([np.bincount(own.astype(int), None, n_levels) for own, _ in groups])
        is_used = ~is_small(people, min_cell).any(axis=0)
        counts = round_count(
            [np.bincount(own.astype(int), in_people(each), n_levels) for own, each in groups],
            min_cell,
        )
        shares = (counts + 1) / np.maximum(((counts + 1) * is_used).sum(axis=1, keepdims=True), 1)
        return Evidence(np.where(is_used, np.log(shares[0] / shares[1]), 0).tolist(), [])
    if not all(_is_spread(own, min_cell) for own, _ in groups):
        return Evidence([], [0.0] * 4)
    (of_cases, in_cases), (centre, in_others) = (
        round_moments(own, min_cell, each) for own, each in groups
    )
    shift = of_cases - centre
    constant = (np.log(in_others / in_cases) - shift**2 / in_cases) / 2
    terms = (centre, constant, shift / in_cases, (1 / in_others - 1 / in_cases) / 2)
    return Evidence([], [float(each) for each in terms])


def _is_spread(known: Floats, min_cell: int) -> bool:
    """No spread would make every other value certain, and that of a few people would count them."""
    if len(known) < max(5, min_cell):
        return False
    # If nearly all share a value, then so do most of the first few.
    levels, counts = np.unique(known[: 2 * min_cell], return_counts=True)
    return bool((known != levels[counts.argmax()]).sum() >= min_cell)


def held_out_evidence(
    values: Floats,
    has_outcome: Booleans,
    n_levels: list[int],
    fold: Integers,
    min_cell: int = 1,
    weights: Floats | None = None,
) -> Floats:
    """Each row's log-likelihood ratios, learned from the other folds."""
    ratios = np.zeros(values.shape, order="F")
    weights = np.ones(len(values)) if weights is None else weights
    for fold_id in np.unique(fold):
        held = fold == fold_id
        is_case, kept = has_outcome[~held], weights[~held]
        for column, levels in enumerate(n_levels):
            evidence = learn_evidence(values[~held, column], is_case, levels, min_cell, kept)
            ratios[held, column] = evidence.of(values[held, column])
    return ratios


def select_backward(ratios: Floats, has_outcome: Booleans, weights: Floats) -> list[int]:
    """Drop the feature whose loss helps AUROC most, down to one, and keep the best set seen."""
    cases, others = (
        ratios[_drawn(np.flatnonzero(group)[:most], weights)]
        for group, most in ((has_outcome, 4000), (~has_outcome, 10_000))
    )
    kept = list(range(ratios.shape[1]))
    path = [(float(column_aurocs(cases.sum(1)[:, None], others.sum(1)[:, None])[0]), kept)]
    while len(kept) > 1:
        areas = column_aurocs(
            *(each[:, kept].sum(1)[:, None] - each[:, kept] for each in (cases, others))
        )
        dropped = int(np.argmax(areas))
        kept = kept[:dropped] + kept[dropped + 1 :]
        path.append((float(areas[dropped]), kept))
    best = max(area for area, _ in path)
    return next(kept for area, kept in reversed(path) if area >= best - _SELECTION_TOLERANCE)


def _drawn(rows: Integers, weights: Floats) -> Integers:
    """As many rows, evenly spaced by weight. With equal weights they are the same rows."""
    ends = weights[rows].cumsum()
    marks = (np.arange(len(rows)) + 0.5) * ends[-1] / len(rows)
    return np.asarray(rows[ends.searchsorted(marks)])


def calibrating_line(summed_ratios: Floats, outcomes: Outcomes) -> tuple[float, float]:
    """The likeliest intercept and factor on the evidence, rounded so that they give no count."""
    terms = np.array([np.ones(len(summed_ratios)), summed_ratios])

    def loss(line: Floats) -> tuple[float, Floats]:
        value, risks = outcomes.loss_and_risks(line @ terms)
        return value, terms @ (outcomes.people * risks - outcomes.cases)

    bounds = [(None, None), np.exp(_LOG_SCALES)]
    base, scale = minimize(loss, [outcomes.log_odds, 0.1], jac=True, bounds=bounds).x
    return round(float(base), 2), round_digits(scale, 2)


def calibrating_scale(base_log_odds: float, summed_ratios: Floats, outcomes: Outcomes) -> float:
    """The factor on the evidence with the best Brier score. With no evidence the base rate stays.

    Log loss would let a few Gaussian tails, wrong by hundreds, flatten everyone's risk.
    """
    has_outcome = outcomes.cases > 0

    def brier(log_scale: float) -> float:
        errors = expit(base_log_odds + np.exp(log_scale) * summed_ratios) - has_outcome
        return float(np.average(errors**2, weights=outcomes.people))

    return float(np.exp(minimize_scalar(brier, bounds=_LOG_SCALES, method="bounded").x))
