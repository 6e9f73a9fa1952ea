"""Moving a few people between scores, so that figures about them give no small count.

With only a few different scores, every figure follows from a small table of cases and non-cases by
score, and a handful of figures can be solved for that table.
"""

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats, Integers
from phenorisk.numerics.rounding import round_count, round_part
from phenorisk.numerics.weighting import Sampling

# Past this many, a set of three-digit figures has far more solutions than one.
FEW_SCORES = 12


def blurred_people(
    scores: Floats, has_outcome: Booleans, sampling: Sampling, min_cell: int
) -> tuple[Integers, Floats]:
    """For each person, someone whose score they take, and a weight.

    At each score and above there is then the share of cases, and of non-cases, that the shared
    curves show.
    """
    _, example, level = np.unique(-scores, return_index=True, return_inverse=True)
    donors, weights = np.empty(len(scores), int), sampling.weights.copy()
    n_people, n_cases = round_count([len(scores), weights @ has_outcome], min_cell)
    classes = zip((has_outcome, ~has_outcome), sampling.class_weights(has_outcome), strict=True)
    for (is_member, heaviness), rounded in zip(classes, (n_cases, n_people - n_cases), strict=True):
        members = np.flatnonzero(is_member)
        members = members[np.argsort(level[members], kind="stable")]
        own = weights[members]
        size, whole = own.sum(), max(rounded, min_cell)
        reached = np.bincount(level[members], own, len(example)).cumsum() * whole / size
        shares = round_part(reached, whole, min_cell, heaviness) / whole
        places = np.searchsorted(np.round(shares[:-1] * size), own.cumsum() - own, "right")
        donors[members] = example[places]
        if (own != 1).any():
            # Whole people of unequal weight would miss those shares.
            given = np.bincount(places, own, len(example))[places].clip(1e-9)
            weights[members] *= np.diff(shares, prepend=0)[places] * size / given
    return donors, weights
