"""Logistic regression of an outcome on one number."""

import numpy as np
from scipy.special import expit

from phenorisk.numerics.arrays import Booleans, Floats, Outcomes

# Too small to move an estimate, but it keeps one finite when the number separates the cases.
_RIDGE = 1e-8


def fit_line(values: Floats, has_outcome: Booleans) -> tuple[float, float]:
    """Intercept and slope by Newton's method. A constant number gets slope 0."""
    levels, level = np.unique(values, return_inverse=True)
    outcomes = Outcomes(
        np.bincount(level, has_outcome).astype(float), np.bincount(level).astype(float)
    )
    centre = float(np.mean(levels))
    terms = np.stack([np.ones(len(levels)), levels - centre])
    ridge = np.array([0, _RIDGE])

    def objective(line: Floats) -> float:
        return outcomes.loss(line[0] + line[1] * terms[1]) + _RIDGE * float(line[1]) ** 2 / 2

    line = np.array([outcomes.log_odds, 0.0])
    for _ in range(100):
        risks = expit(line[0] + line[1] * terms[1])
        gradient = (terms * (outcomes.people * risks - outcomes.cases)).sum(axis=1) + ridge * line
        hessian = (terms[:, None] * terms * (outcomes.people * risks * (1 - risks))).sum(axis=2)
        step = np.linalg.solve(hessian + np.diag(ridge), gradient)
        current = objective(line)
        while objective(line - step) > current * (1 + 1e-13):
            step /= 2
        line = line - step
        if np.abs(step).max() < 1e-10:
            break
    return float(line[0] - line[1] * centre), float(line[1])
