"""Which 5-year band of age a rare or unseen one is scored as."""

import numpy as np

from phenorisk.numerics.arrays import Floats, Outcomes

BANDS = range(0, 121, 5)
_ENOUGH_OF_A_CLASS, _RARE_SHARE = 20, 0.02
# Half of chi-squared's 95% point.
_CLEARLY_WORSE = 1.92


def nearest_bands(
    ages: Floats, outcomes: Outcomes, log_odds: Floats, coefficients: dict[int, float], least: int
) -> dict[int, int]:
    """Each band that the fit says nothing of, and the nearest one that it does.

    The penalty pulls a band with few cases towards the commonest age. Such a band is left as it is
    only if it has `least` people whom its neighbour's coefficient would fit worse: clearly worse, if
    it has none of its own.
    """
    bands = ages.clip(BANDS[0], BANDS[-1]) // 5 * 5
    rows = {band: np.flatnonzero(bands == band) for band in BANDS}
    commonest = max(BANDS, key=lambda band: len(rows[band]))
    fitted = {commonest}
    for band, own in rows.items():
        n_cases = np.count_nonzero(outcomes.cases[own])
        has_own = coefficients[band] and len(own) >= _RARE_SHARE * len(ages)
        if has_own or min(n_cases, len(own) - n_cases) >= _ENOUGH_OF_A_CLASS:
            fitted.add(band)

    def nearest(band: int) -> int:
        return min(fitted, key=lambda each: (abs(each - band), abs(each - commonest)))

    for band in sorted(set(BANDS) - fitted, key=lambda each: (abs(each - commonest), each)):
        odds = log_odds[rows[band]]
        if len(odds) >= least:
            seen = Outcomes(outcomes.cases[rows[band]], outcomes.people[rows[band]])
            harm = seen.loss(odds + coefficients[nearest(band)] - coefficients[band]) - seen.loss(
                odds
            )
            if harm > (0 if coefficients[band] else _CLEARLY_WORSE * seen.people.mean()):
                fitted.add(band)
    return {band: nearest(band) for band in BANDS if band not in fitted}
