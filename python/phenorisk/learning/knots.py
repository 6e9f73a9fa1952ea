"""Where a number may bend."""

import math

import numpy as np

from phenorisk.numerics.arrays import Floats

_QUANTILES = (0.1, 0.35, 0.65, 0.9)
_LEAST_PEOPLE = 30


def round_knots(values: Floats, min_cell: int) -> list[float]:
    """Round values near some quantiles, with many people below, between and above them."""
    ordered, least = np.sort(values), max(_LEAST_PEOPLE, 2 * min_cell)
    places = np.quantile(ordered, _QUANTILES)
    if places[-1] == places[0]:
        return []
    digits = -math.floor(math.log10((places[-1] - places[0]) / 4))
    knots, n_passed = [], 0
    for knot in sorted({round(float(each), digits) + 0.0 for each in places}):
        n_below, n_up_to = (int(np.searchsorted(ordered, knot, side)) for side in ("left", "right"))
        if min(n_below - n_passed, len(ordered) - n_up_to) >= least:
            knots.append(knot)
            n_passed = n_up_to
    return knots
