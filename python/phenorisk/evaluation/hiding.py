"""Hiding known values on purpose, to see how each model copes."""

import numpy as np

from phenorisk.evaluation.revealing import starting_columns
from phenorisk.learning.predictors import Training
from phenorisk.numerics.arrays import Floats

MECHANISMS = ("completely_at_random", "at_random", "not_at_random")
SHARES = (0.25, 0.5, 0.75)


def hide(patients: Training, mechanism: str, share: float, seed: int) -> Floats:
    """Hides that share of each feature's known values, sparing age and sex.

    At random, the young lose more; with no age, those low on the first feature, which is then
    spared. Not at random, a value is likelier to go the lower it is.
    """
    values = patients.values.copy()
    is_spared = starting_columns(patients)
    ids = [each.feature_id for each in patients.features]
    driver = ids.index("age") if "age" in ids else 0
    is_spared[driver] |= mechanism == "at_random"
    random = np.random.default_rng(seed)
    for column in np.flatnonzero(~is_spared):
        rows = np.flatnonzero(~np.isnan(values[:, column]))
        safety = random.normal(size=len(rows))
        if mechanism != "completely_at_random" and len(rows):
            cause = patients.values[rows, driver if mechanism == "at_random" else column]
            _, level, counts = np.unique(cause, return_inverse=True, return_counts=True)
            safety += 4 * (counts.cumsum() - counts / 2)[level] / len(rows)
        values[rows[np.argsort(safety)[: round(share * len(rows))]], column] = np.nan
    return values
