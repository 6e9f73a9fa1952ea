"""What learning one more value is expected to tell about an outcome.

Each function takes current log odds and returns the expected information in bits, and the chance
that the new log odds fall on the other side of `cutoff`.
"""

import numpy as np
from scipy.special import entr, expit, ndtr

from phenorisk.numerics.arrays import Floats

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(9)


def _entropy(log_odds: Floats) -> Floats:
    risks = expit(log_odds)
    return np.asarray((entr(risks) + entr(1 - risks)) / np.log(2))


def value_of_number(log_odds: Floats, separation: Floats, cutoff: float) -> tuple[Floats, Floats]:
    """For a Gaussian value whose mean is `separation` standard deviations higher in cases."""
    separation = np.maximum(separation, 1e-9)
    remaining, stays_above = np.zeros(len(log_odds)), np.zeros(len(log_odds))
    for sign in (1, -1):
        share, centre = expit(sign * log_odds), log_odds + sign * separation**2 / 2
        stays_above += share * ndtr((centre - cutoff) / separation)
        for node, weight in zip(_NODES, _WEIGHTS / _WEIGHTS.sum(), strict=True):
            remaining += share * weight * _entropy(centre + node * separation)
    return np.maximum(_entropy(log_odds) - remaining, 0), np.where(
        log_odds >= cutoff, 1 - stays_above, stays_above
    )


def value_of_flag(
    log_odds: Floats, in_others: Floats, log_odds_ratio: Floats, cutoff: float
) -> tuple[Floats, Floats]:
    """For a yes-or-no answer that is yes in a share `in_others` of non-cases like this person."""
    in_others = in_others.clip(0.001, 0.999)
    in_cases = expit(np.log(in_others / (1 - in_others)) + log_odds_ratio.clip(-15, 15))
    risks = expit(log_odds)
    remaining, change = np.zeros(len(log_odds)), np.zeros(len(log_odds))
    for of_cases, of_others in ((in_cases, in_others), (1 - in_cases, 1 - in_others)):
        chance = risks * of_cases + (1 - risks) * of_others
        updated = log_odds + np.log(of_cases / of_others)
        remaining += chance * _entropy(updated)
        change += chance * ((updated >= cutoff) != (log_odds >= cutoff))
    return np.maximum(_entropy(log_odds) - remaining, 0), change
