"""Features as jointly Gaussian in each class, with one covariance.

Unlike naive Bayes, this can say what a missing value would add to those already known.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.rounding import in_people, round_average, round_size, usual_difference

_EM_STEPS = 12
_MAX_PER_CLASS = 3000
# Keeps exact copies of a feature from making the covariance singular.
_JITTER = 0.005
_NO_SPREAD, _NO_WEIGHTS = np.empty((0, 0)), np.empty(0)


@dataclass(frozen=True)
class Conditioned:
    """Per person: the evidence so far and, for each missing feature, its distribution given it."""

    log_ratios: Floats
    means: Floats  # In non-cases.
    shifts: Floats  # Cases minus non-cases.
    variances: Floats


@dataclass(frozen=True)
class JointGaussian:
    means: Floats  # In non-cases.
    shifts: Floats
    covariance: Floats

    def condition(
        self, values: Floats, spread: Floats = _NO_SPREAD, weights: Floats = _NO_WEIGHTS
    ) -> Conditioned:
        """If given, `spread` gains each person's covariance among missing features, by weight."""
        values = np.ascontiguousarray(values)
        result = Conditioned(np.zeros(len(values)), *(np.empty(values.shape) for _ in range(3)))
        _condition(
            values, self.means, self.shifts, self.covariance, *vars(result).values(),
            np.empty(self.covariance.shape), spread, weights,
        )  # fmt: skip
        return result


def fit_joint_gaussian(
    values: Floats, has_outcome: Booleans, min_cell: int = 1, weights: Floats | None = None
) -> JointGaussian:
    """Only rounded moments go into the result, so undoing any step of it gives only those."""
    rows = [np.flatnonzero(each)[:_MAX_PER_CLASS] for each in (~has_outcome, has_outcome)]
    groups = [values[each] for each in rows]
    people = [np.ones(len(each)) if weights is None else in_people(weights[each]) for each in rows]
    everyone = np.concatenate(groups)
    # A rare feature may have few values, or just one, in these rows. It then gives no evidence.
    is_varied = np.ma.masked_invalid(everyone).var(axis=0).filled(0) > 1e-12
    for group in groups:
        is_varied &= (~np.isnan(group)).sum(axis=0) >= min_cell
    groups = [np.where(is_varied, group, np.nan) for group in groups]
    known = [own[~np.isnan(own)] for own in np.concatenate(groups).T]
    units = np.array([usual_difference(own) for own in known])
    is_flag = is_varied & np.array([((own == 0) | (own == 1)).all() for own in known])
    means, covariances = zip(
        *(
            _rounded(*moments, group, own, units, is_flag, min_cell)
            for group, own, moments in zip(groups, people, _moments(groups, people), strict=True)
        ),
        strict=True,
    )
    sizes = round_size([own.sum() for own in people], min_cell)
    pooled = (sizes[0] * covariances[0] + sizes[1] * covariances[1]) / sizes.sum()
    least = min_cell * units**2 / round_size([len(own) for own in known], min_cell)
    correlation = _correlation(pooled, least)
    # Non-cases alone would understate the spread of a rare flag, and so overstate its evidence.
    balanced = (covariances[0].diagonal() + covariances[1].diagonal()) / 2
    scales = np.sqrt(np.maximum(balanced, least) * (1 + _JITTER))
    # Ridge the coefficients and not the covariance, so that a copy of a known value still adds nothing.
    ridge = 2 * len(units) / sizes[1] * np.eye(len(units))
    coefficients = np.linalg.solve(correlation + ridge, (means[1] - means[0]) / scales)
    return JointGaussian(
        means[0], scales * (correlation @ coefficients), correlation * np.outer(scales, scales)
    )


def _moments(groups: list[Floats], people: list[Floats]) -> list[tuple[Floats, Floats]]:
    """Each class's means and covariance, by expectation-maximisation: missing at random is allowed."""
    known = np.ma.masked_invalid(np.concatenate(groups))
    variances = known.var(axis=0).filled(1)
    means, covariance = [known.mean(axis=0).filled(0)] * 2, np.diag(variances)
    sizes = [own.sum() for own in people]
    for _ in range(_EM_STEPS):
        spreads = [np.zeros_like(covariance) for _ in groups]
        for at, (group, own, spread) in enumerate(zip(groups, people, spreads, strict=True)):
            model = JointGaussian(means[at], np.zeros(len(variances)), covariance)
            filled = np.where(np.isnan(group), model.condition(group, spread, own).means, group)
            means[at] = np.average(filled, axis=0, weights=own)
            centred = (filled - means[at]) * np.sqrt(own)[:, None]
            spread += centred.T @ centred
        covariance = (spreads[0] + spreads[1]) / sum(sizes) + _JITTER * np.diag(variances)
    return [(mean, spread / size) for mean, spread, size in zip(means, spreads, sizes, strict=True)]


def _rounded(
    means: Floats,
    covariance: Floats,
    group: Floats,
    people: Floats,
    units: Floats,
    is_flag: Booleans,
    min_cell: int,
) -> tuple[Floats, Floats]:
    """Flags are multiplied as they are, so that what is rounded is the count of those with both."""
    is_known = (~np.isnan(group)).astype(float)
    n_both = is_known.T @ is_known
    worth = is_known.T * people @ is_known
    rounded = round_average(means, units, worth.diagonal(), min_cell)
    origin = np.where(is_flag, 0, rounded)
    products = covariance + np.outer(means - origin, means - origin)
    products = round_average(products, np.outer(units, units), worth, min_cell)
    centred = products - np.outer(rounded - origin, rounded - origin)
    return rounded, np.where(n_both >= min_cell, centred, 0)


def _correlation(covariance: Floats, least_variances: Floats) -> Floats:
    """Positive definite, which rounded values need not be."""
    spreads = np.sqrt(np.maximum(covariance.diagonal(), least_variances))
    correlation = covariance / np.outer(spreads, spreads)
    np.fill_diagonal(correlation, 1)
    sizes, axes = np.linalg.eigh(correlation)
    correlation -= (axes * np.minimum(sizes, 0)) @ axes.T
    correlation = (correlation + correlation.T) / 2 + _JITTER * np.eye(len(spreads))
    return np.asarray(correlation / np.sqrt(np.outer(*[correlation.diagonal()] * 2)))


@njit(cache=True, nogil=True)
def _condition(
    values: Floats, prior_means: Floats, prior_shifts: Floats, covariance: Floats,
    log_ratios: Floats, means: Floats, shifts: Floats, variances: Floats, factor: Floats,
    spread: Floats, weights: Floats,
) -> None:  # fmt: skip
    """Takes a person's known values in turn, each adding a row to a Cholesky factor."""
    size = len(prior_means)
    for person in range(len(values)):
        own, mean = values[person], means[person]
        shift, variance = shifts[person], variances[person]
        for at in range(size):
            mean[at], shift[at] = prior_means[at], prior_shifts[at]
            variance[at] = covariance[at, at]
        n_known = 0
        for known in range(size):
            if own[known] != own[known]:
                continue
            row = factor[n_known]
            row[:] = 0.0
            _add_remaining(row, covariance, factor, known, n_known, 1.0)
            scale = row[known] ** -0.5
            surprise, separation = (own[known] - mean[known]) * scale, shift[known] * scale
            log_ratios[person] += separation * (surprise - separation / 2)
            for at in range(size):
                row[at] *= scale
                mean[at] += row[at] * surprise
                shift[at] -= row[at] * separation
                variance[at] -= row[at] * row[at]
            n_known += 1
        for missing in range(len(spread)):
            if own[missing] != own[missing]:
                _add_remaining(
                    spread[missing], covariance, factor, missing, n_known, weights[person]
                )


@njit(cache=True, nogil=True)
def _add_remaining(
    row: Floats, covariance: Floats, factor: Floats, feature: int, n_known: int, weight: float
) -> None:
    """Adds a feature's covariances given the known ones, four factor rows to a pass for speed."""
    own = covariance[feature]
    for at in range(len(row)):
        row[at] += weight * own[at]
    for first in range(0, n_known - 3, 4):
        a, b, c, d = factor[first], factor[first + 1], factor[first + 2], factor[first + 3]
        of_a, of_b = weight * a[feature], weight * b[feature]
        of_c, of_d = weight * c[feature], weight * d[feature]
        for at in range(len(row)):
            row[at] -= of_a * a[at] + of_b * b[at] + of_c * c[at] + of_d * d[at]
    for last in range(n_known - n_known % 4, n_known):
        a = factor[last]
        of_a = weight * a[feature]
        for at in range(len(row)):
            row[at] -= of_a * a[at]
