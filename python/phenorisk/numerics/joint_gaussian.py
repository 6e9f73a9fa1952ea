"""Features as jointly Gaussian in each class, with one covariance.

Unlike naive Bayes, this can say what a missing value would add to those already known.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit

from phenorisk.numerics.arrays import Booleans, Floats

_EM_STEPS = 12
_MAX_PER_CLASS = 3000
# Keeps exact copies of a feature from making the covariance singular.
_JITTER = 0.005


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

    def condition(self, values: Floats, spread: Floats | None = None) -> Conditioned:
        """If given, `spread` is increased by each person's covariance among missing features."""
        values = np.ascontiguousarray(values)
        result = Conditioned(np.zeros(len(values)), *(np.empty(values.shape) for _ in range(3)))
        _condition(
            values, self.means, self.shifts, self.covariance, *vars(result).values(),
            np.empty(self.covariance.shape), np.empty((0, 0)) if spread is None else spread,
        )  # fmt: skip
        return result


def fit_joint_gaussian(values: Floats, has_outcome: Booleans) -> JointGaussian:
    """By expectation-maximisation, which allows for values missing at random."""
    groups = [values[each][:_MAX_PER_CLASS] for each in (~has_outcome, has_outcome)]
    n_people, n_features = sum(map(len, groups)), values.shape[1]
    known = np.ma.masked_invalid(values)
    # A rare feature may have no value, or just one, in these rows. It then gives no evidence.
    variances = known.var(axis=0).filled(0)
    is_varied = variances > 1e-12
    groups = [np.where(is_varied, group, np.nan) for group in groups]
    variances = np.where(is_varied, variances, 1)
    means, covariance = [known.mean(axis=0).filled(0)] * 2, np.diag(variances)
    for _ in range(_EM_STEPS):
        spreads = [np.zeros_like(covariance) for _ in groups]
        for at, (group, spread) in enumerate(zip(groups, spreads, strict=True)):
            model = JointGaussian(means[at], np.zeros(n_features), covariance)
            filled = np.where(np.isnan(group), model.condition(group, spread).means, group)
            means[at] = filled.mean(axis=0)
            spread += (filled - means[at]).T @ (filled - means[at])
        covariance = (spreads[0] + spreads[1]) / n_people + _JITTER * np.diag(variances)
    # Non-cases alone would understate the spread of a rare flag, and so overstate its evidence.
    balanced = (
        sum(each.diagonal() / len(group) for each, group in zip(spreads, groups, strict=True)) / 2
    )
    scales = np.sqrt(balanced + _JITTER * variances)
    correlation = covariance / np.sqrt(np.outer(covariance.diagonal(), covariance.diagonal()))
    # Ridge the coefficients and not the covariance, so that a copy of a known value still adds nothing.
    ridge = 2 * n_features / len(groups[1]) * np.eye(n_features)
    coefficients = np.linalg.solve(correlation + ridge, (means[1] - means[0]) / scales)
    return JointGaussian(
        means[0], scales * (correlation @ coefficients), correlation * np.outer(scales, scales)
    )


@njit(cache=True, nogil=True)
def _condition(
    values: Floats, prior_means: Floats, prior_shifts: Floats, covariance: Floats,
    log_ratios: Floats, means: Floats, shifts: Floats, variances: Floats, factor: Floats, spread: Floats,
) -> None:  # fmt: skip
    """Takes a person's known values in turn, each adding a row to a Cholesky factor."""
    size = len(prior_means)
    for person in range(len(values)):
        own, mean, shift, variance = (
            values[person],
            means[person],
            shifts[person],
            variances[person],
        )
        for at in range(size):
            mean[at], shift[at], variance[at] = (
                prior_means[at],
                prior_shifts[at],
                covariance[at, at],
            )
        n_known = 0
        for known in range(size):
            if own[known] != own[known]:
                continue
            row = factor[n_known]
            row[:] = 0.0
            _add_remaining(row, covariance, factor, known, n_known)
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
                _add_remaining(spread[missing], covariance, factor, missing, n_known)


@njit(cache=True, nogil=True)
def _add_remaining(
    row: Floats, covariance: Floats, factor: Floats, feature: int, n_known: int
) -> None:
    """Adds a feature's covariances given the known ones, four factor rows to a pass for speed."""
    own = covariance[feature]
    for at in range(len(row)):
        row[at] += own[at]
    for first in range(0, n_known - 3, 4):
        a, b, c, d = factor[first], factor[first + 1], factor[first + 2], factor[first + 3]
        of_a, of_b, of_c, of_d = a[feature], b[feature], c[feature], d[feature]
        for at in range(len(row)):
            row[at] -= of_a * a[at] + of_b * b[at] + of_c * c[at] + of_d * d[at]
    for last in range(n_known - n_known % 4, n_known):
        a = factor[last]
        of_a = a[feature]
        for at in range(len(row)):
            row[at] -= of_a * a[at]
