"""Screening by one number and a threshold."""

import numpy as np

from phenorisk.learning.predictors import Training
from phenorisk.numerics.discrimination import column_aurocs
from phenorisk.numerics.roc import reached_by
from phenorisk.numerics.rounding import round_step, step_below


def learn_factors(
    patients: Training, sensitivity: float, min_cell: int
) -> dict[str, tuple[int, float]]:
    """For each number: 1 if cases have it higher and -1 if lower, and the signed round threshold."""
    factors = {}
    for own, feature in zip(patients.values.T, patients.features, strict=True):
        cases, others = (
            own[each & ~np.isnan(own)] for each in (patients.has_outcome, ~patients.has_outcome)
        )
        if feature.kind == "number" and len(cases) and len(others):
            sign = 1 if column_aurocs(cases[:, None], others[:, None])[0] >= 0.5 else -1
            known = sign * own[~np.isnan(own)]
            # A few cases would each be told by their threshold, so then it takes in everyone.
            weights = patients.weights[patients.has_outcome & ~np.isnan(own)]
            exact = (
                reached_by(sign * cases, sensitivity, weights)
                if len(cases) >= min_cell
                else known.min()
            )
            factors[feature.feature_id] = (sign, float(step_below(exact, round_step(known))))
    return factors
