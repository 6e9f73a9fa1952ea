"""Screening by one number and a threshold."""

import numpy as np

from phenorisk.numerics.discrimination import column_aurocs
from phenorisk.numerics.roc import tidy_threshold
from phenorisk.screening.patients import Patients


def learn_factors(patients: Patients, sensitivity: float) -> dict[str, tuple[int, float]]:
    """For each number: 1 if cases have it higher and -1 if lower, and the signed threshold."""
    factors = {}
    sample = patients.head(200_000)
    for own, feature in zip(sample.values.T, sample.features, strict=True):
        cases, others = (
            own[each & ~np.isnan(own)] for each in (sample.has_outcome, ~sample.has_outcome)
        )
        if feature.kind == "number" and len(cases) and len(others):
            sign = 1 if column_aurocs(cases[:, None], others[:, None])[0] >= 0.5 else -1
            factors[feature.feature_id] = (sign, tidy_threshold(sign * cases, sensitivity))
    return factors
