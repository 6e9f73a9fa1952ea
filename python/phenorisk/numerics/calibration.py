"""Whether predicted risks match observed ones (Van Calster et al., J Clin Epidemiol 2016)."""

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.discrimination import Estimate
from phenorisk.numerics.logistic import fit_line
from phenorisk.numerics.roc import Roc
from phenorisk.numerics.weighting import Sampling

_BINS = 10
_SMOOTHING_GROUPS = 150
_SPAN = 2 / 3
_RESAMPLES = 200


def log_odds_of(risks: Floats) -> Floats:
    return np.asarray(logit(risks.clip(1e-12, 1 - 1e-12)))


def in_the_large(risks: Floats, has_outcome: Booleans, sampling: Sampling) -> Estimate:
    """The intercept with the predicted log odds as a true offset. 0 is perfect."""
    weights = sampling.weights
    log_odds, n_cases = log_odds_of(risks), weights @ has_outcome
    shift = brentq(lambda each: weights @ expit(log_odds + each) - n_cases, -60, 60, xtol=1e-10)
    shifted = expit(log_odds + shift)
    variance = sampling.design_effect(has_outcome - shifted) / (weights @ (shifted * (1 - shifted)))
    return Estimate.normal(shift, float(variance**0.5))


def intercept_and_slope(
    risks: Floats, has_outcome: Booleans, sampling: Sampling
) -> tuple[Estimate, Estimate] | None:
    """Of the outcome on the predicted log odds; None if those are constant or split the cases off."""
    log_odds, weights = log_odds_of(risks), sampling.weights
    cases, others = log_odds[has_outcome], log_odds[~has_outcome]
    if cases.min() >= others.max() or others.min() >= cases.max():
        return None
    intercept, slope = fit_line(log_odds, has_outcome, weights)
    fitted = expit(intercept + slope * log_odds)
    information = weights * fitted * (1 - fitted)
    centre = information @ log_odds / information.sum()
    on_slope = (log_odds - centre) / (information @ (log_odds - centre) ** 2)

    def estimate(value: float, leverage: Floats) -> Estimate:
        effect = sampling.design_effect(leverage * (has_outcome - fitted))
        return Estimate.normal(value, float(np.sqrt(effect * (information @ leverage**2))))

    return estimate(intercept, 1 / information.sum() - centre * on_slope), estimate(slope, on_slope)


def risk_groups(
    risks: Floats, has_outcome: Booleans, weights: Floats, n_groups: int
) -> tuple[Floats, Floats, Floats]:
    """Sizes, mean risks and observed rates of about equal groups, which never split a tie."""
    _, level = np.unique(risks, return_inverse=True)
    counts = np.bincount(level, weights)
    _, group = np.unique((counts.cumsum() - counts) * n_groups // counts.sum(), return_inverse=True)
    sizes, expected, cases = (
        np.bincount(group[level], weights * each) for each in (1, risks, has_outcome)
    )
    return sizes, expected / sizes, cases / sizes


def bin_edges(roc: Roc, grid: Floats, min_count: int) -> list[float]:
    """Rising values of `grid` that make about equal bins, each with that many cases and non-cases."""
    n_cases, n_others = int(roc.cases[-1]), int(roc.others[-1])
    edges, last = [], (0, 0)
    reached = (each.tolist() for each in roc.counts_at(grid[::-1]))
    for edge, cases, others in zip(grid[::-1].tolist(), *reached, strict=True):
        inside = (cases - last[0], others - last[1])
        is_full = sum(inside) >= 0.9 * (n_cases + n_others) / _BINS
        if is_full and min(*inside, n_cases - cases, n_others - others) >= min_count:
            edges.append(edge)
            last = (cases, others)
    return edges[::-1]


def mean_distance(risks: Floats, has_outcome: Booleans, weights: Floats) -> float:
    """The first of `e_statistics`, without the cost of its interval."""
    sizes, means, rates = risk_groups(risks, has_outcome, weights, _SMOOTHING_GROUPS)
    return float(np.average(np.abs(_smoother(sizes, means) @ rates - means), weights=sizes))


def e_statistics(
    risks: Floats, has_outcome: Booleans, sampling: Sampling
) -> tuple[Estimate, Estimate, Estimate]:
    """Mean, 90th percentile and largest distance of the risks from a non-robust lowess curve.

    The curve is fitted to groups of people, so its cost does not grow with their number. Intervals
    are percentiles over outcomes drawn again from that curve.
    """
    sizes, means, rates = risk_groups(risks, has_outcome, sampling.weights, _SMOOTHING_GROUPS)
    smoother = _smoother(sizes, means)
    curve = (smoother * rates).sum(axis=1)
    chances, (of_cases, of_others) = curve.clip(0, 1), sampling.class_weights(has_outcome)
    worth = np.rint(sizes / (of_cases + (of_others - of_cases) * chances)).clip(1).astype(int)
    drawn = np.random.default_rng(0).binomial(worth, chances, (_RESAMPLES, len(sizes))) / worth
    noise = (drawn - chances) @ smoother.T
    distances = np.abs(np.vstack([curve, curve + noise]) - means)
    order = np.argsort(distances, axis=1)
    rows = np.arange(len(order))
    at_90 = order[rows, (sizes[order].cumsum(axis=1) >= 0.9 * sizes.sum()).argmax(axis=1)]
    summaries = (distances @ sizes / sizes.sum(), distances[rows, at_90], distances.max(axis=1))
    bounds = np.quantile([each[1:] for each in summaries], [0.025, 0.975], axis=1).T.tolist()
    average, ninetieth, largest = (
        # Noise only adds distance, so the lower percentile alone can overshoot the estimate.
        Estimate(value, max(min(low, 2 * value - high), 0), max(high, value))
        for value, (low, high) in zip((float(each[0]) for each in summaries), bounds, strict=True)
    )
    return average, ninetieth, largest


def _smoother(sizes: Floats, means: Floats) -> Floats:
    """Row i holds each group's weight in the local straight line at group i."""
    offsets = means - means[:, None]
    order = np.argsort(np.abs(offsets), axis=1)
    reach = (sizes[order].cumsum(axis=1) >= _SPAN * sizes.sum()).argmax(axis=1)
    widths = np.abs(offsets)[np.arange(len(means)), order[np.arange(len(means)), reach]]
    near = (np.abs(offsets) / np.maximum(widths, 1e-300)[:, None]).clip(0, 1)
    near = 1 - near * near * near
    weights = sizes * near * near * near
    weights /= weights.sum(axis=1, keepdims=True)
    centres = (weights * offsets).sum(axis=1, keepdims=True)
    spreads = (weights * (offsets - centres) ** 2).sum(axis=1, keepdims=True)
    tilts = centres * (offsets - centres) / np.where(spreads > 1e-24, spreads, np.inf)
    return np.asarray(weights * (1 - tilts))
