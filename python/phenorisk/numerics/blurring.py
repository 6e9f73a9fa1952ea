"""Moving a few people between scores, so that figures about them give no small count.

With only a few different scores, every figure follows from a small table of cases and non-cases by
score, and a handful of figures can be solved for that table.
"""

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats, Integers
from phenorisk.numerics.rounding import round_count

# Past this many, a set of three-digit figures has far more solutions than one.
FEW_SCORES = 12


def blurred_people(
    scores: Floats, has_outcome: Booleans, weights: Floats, min_cell: int
) -> Integers:
    """For each person, someone whose score they take.

    At each score and above there is then the share of cases, and of non-cases, that the shared
    curves show.
    """
    _, example, level = np.unique(-scores, return_index=True, return_inverse=True)
    donors = np.empty(len(scores), int)
    n_people, n_cases = (
        float(round_count(each, min_cell)) for each in (len(scores), weights @ has_outcome)
    )
    for is_member, rounded in ((has_outcome, n_cases), (~has_outcome, n_people - n_cases)):
        members = np.flatnonzero(is_member)
        size, whole = weights[members].sum(), max(rounded, min_cell)
        reached = np.bincount(level[members], weights[members], len(example)).cumsum()
        shares = round_count(reached * whole / max(size, 1), min_cell) / whole
        in_order = members[np.argsort(level[members], kind="stable")]
        before = weights[in_order].cumsum() - weights[in_order]
        places = np.searchsorted(np.round(shares * size), before, "right")
        donors[in_order] = example[np.minimum(places, len(example) - 1)]
    return donors
