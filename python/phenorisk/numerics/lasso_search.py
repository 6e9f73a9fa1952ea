"""Choosing the LASSO's penalty by held-out log-likelihood.

The folds and the refit share one total penalty, as in Cyclops. Fits are slow far below the best
penalty, so the search walks from Cyclops' default only until the loss rises.
"""

from dataclasses import dataclass

from phenorisk.numerics.arrays import Folds, Mapper
from phenorisk.numerics.lasso import LinearFit, as_matrix, fit_lasso

_DEFAULT_PENALTY = (2 / 0.01) ** 0.5
_STEP = 2**0.5
_LOWEST_RUNG = -12
_FOLD_TOLERANCE = 5e-3


@dataclass(frozen=True)
class PenaltySearch:
    fit: LinearFit
    penalty: float
    losses: dict[float, float]  # Held-out log loss per person, by penalty.


class _Fold:
    def __init__(self, folds: Folds, fold_id: int) -> None:
        (train, self.outcomes), (held_out, self.held_out_outcomes) = folds.split(fold_id)
        self.matrix, self.held_out = as_matrix(train), as_matrix(held_out)
        self.fits: dict[int, LinearFit] = {}

    def loss(self, rung: int) -> float:
        start = self.fits.get(rung + 1) or self.fits.get(rung - 1)
        fit = fit_lasso(self.matrix, self.outcomes, _penalty(rung), start, _FOLD_TOLERANCE)
        self.fits[rung] = fit
        return self.held_out_outcomes.loss(fit.log_odds(self.held_out))


def _penalty(rung: int) -> float:
    return float(_DEFAULT_PENALTY * _STEP**rung)


def search_penalty(folds: Folds, mapper: Mapper = map) -> PenaltySearch:
    parts: list[_Fold] = list(mapper(lambda fold_id: _Fold(folds, fold_id), folds.ids))
    losses: dict[int, float] = {}

    def loss(rung: int) -> float:
        if rung not in losses:
            losses[rung] = sum(mapper(lambda part: part.loss(rung), parts)) / folds.n_people
        return losses[rung]

    def is_empty(rung: int) -> bool:
        return not any(part.fits[rung].coefficients.any() for part in parts)

    rung = 0
    loss(rung)
    while not is_empty(rung) and loss(rung + 1) < loss(rung):
        rung += 1
    if rung == 0:
        # A rise of under one unit of log-likelihood is noise, or the flat stretch with no predictor.
        while rung > _LOWEST_RUNG and loss(rung - 1) < min(losses.values()) + 1 / folds.n_people:
            rung -= 1
    best = min(losses, key=lambda each: (round(losses[each], 12), -each))
    start = parts[0].fits[best]
    parts.clear()
    [fit] = mapper(
        lambda whole: fit_lasso(as_matrix(whole[0]), whole[1], _penalty(best), start),
        [folds.whole()],
    )
    return PenaltySearch(
        fit, _penalty(best), {_penalty(each): value for each, value in sorted(losses.items())}
    )
