"""Logistic regression of an outcome on one number."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from phenorisk.numerics.arrays import Booleans, Floats, Outcomes

# Too small to move an estimate, but it keeps one finite when the number separates the cases.
_RIDGE = np.array([0, 1e-8])


def fit_line(values: Floats, has_outcome: Booleans, weights: Floats) -> tuple[float, float]:
    """Intercept and slope. A constant number gets slope 0."""
    levels, level = np.unique(values, return_inverse=True)
    outcomes = Outcomes(np.bincount(level, weights * has_outcome), np.bincount(level, weights))
    centre = float(np.mean(levels))
    terms = np.stack([np.ones(len(levels)), levels - centre])

    def loss(line: Floats) -> tuple[float, Floats]:
        value, risks = outcomes.loss_and_risks(line @ terms)
        slopes = terms @ (outcomes.people * risks - outcomes.cases)
        return value + float(_RIDGE @ line**2) / 2, slopes + _RIDGE * line

    def curvature(line: Floats) -> Floats:
        risks = expit(line @ terms)
        return np.asarray(terms * outcomes.people * risks * (1 - risks) @ terms.T + np.diag(_RIDGE))

    options = {"gtol": 1e-9, "initial_trust_radius": 4}
    line = minimize(
        loss, [outcomes.log_odds, 0], method="dogleg", jac=True, hess=curvature, options=options
    ).x
    return float(line[0] - line[1] * centre), float(line[1])
