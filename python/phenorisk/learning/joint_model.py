"""Correlated features, any of which may be missing, with the risk given the rest."""

from dataclasses import dataclass, fields, replace

import numpy as np
from scipy.special import ndtri

from phenorisk.learning.predictors import Training
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.information import value_of_flag, value_of_number
from phenorisk.numerics.joint_gaussian import Conditioned, JointGaussian, fit_joint_gaussian
from phenorisk.numerics.naive_bayes import Evidence, calibrating_scale, learn_evidence
from phenorisk.numerics.rounding import in_people, round_bounds, round_count, round_cuts
from phenorisk.schemas import Row

_MAX_KNOTS = 60
_PEOPLE_PER_KNOT = 20
_CALIBRATION_PEOPLE = 20_000
_SLIGHT_CURVE, _SLIGHT_SLOPE, _MOST_BEND = 0.15, 0.2, 0.4


@dataclass(frozen=True)
class JointModel:
    """Each feature is first mapped, by straight lines from `knots` to `scores`, onto a bell shape."""

    base_log_odds: float
    scale: float
    knots: list[list[float]]
    scores: list[list[float]]
    is_flag: list[bool]
    gaussian: JointGaussian

    @classmethod
    def of(cls, state: Row) -> JointModel:
        gaussian = JointGaussian(**{key: np.array(each) for key, each in state["gaussian"].items()})
        parts = {each.name: state[each.name] for each in fields(cls)}
        return replace(cls(**parts), gaussian=gaussian)

    def transform(self, values: Floats) -> Floats:
        return _transform(values, self.knots, self.scores)

    def log_odds_of(self, state: Conditioned) -> Floats:
        return self.base_log_odds + self.scale * state.log_ratios

    def log_odds(self, values: Floats) -> Floats:
        return self.log_odds_of(self.gaussian.condition(self.transform(values)))

    def neutral(self, state: Conditioned, is_wanted: Booleans) -> tuple[Floats, Floats]:
        """For the wanted cells: the knot or level that would add least, and the log odds it adds."""
        values, added = np.zeros(is_wanted.shape), np.zeros(is_wanted.shape)
        for column in np.flatnonzero(is_wanted.any(axis=0)):
            rows = np.flatnonzero(is_wanted[:, column])
            shifts = state.shifts[rows, column]
            middles = state.means[rows, column] + shifts / 2
            scores, first = np.unique(self.scores[column], return_index=True)
            nearest = np.searchsorted((scores[1:] + scores[:-1]) / 2, middles)
            values[rows, column] = np.take(self.knots[column], first[nearest])
            added[rows, column] = (
                (scores[nearest] - middles) * shifts / state.variances[rows, column]
            )
        return values, self.scale * added

    def worth(
        self, state: Conditioned, is_wanted: Booleans, cutoff: float
    ) -> tuple[Floats, Floats]:
        """For the wanted cells: expected bits about diabetes, and the chance of crossing `cutoff`."""
        bits, change = np.full(is_wanted.shape, np.nan), np.full(is_wanted.shape, np.nan)
        log_odds = np.broadcast_to(self.log_odds_of(state)[:, None], is_wanted.shape)
        cells = is_wanted & ~np.array(self.is_flag)
        separation = np.abs(state.shifts[cells]) * np.sqrt(self.scale / state.variances[cells])
        bits[cells], change[cells] = value_of_number(log_odds[cells], separation, cutoff)
        cells = is_wanted & np.array(self.is_flag)
        ratios = self.scale * state.shifts[cells] / state.variances[cells]
        bits[cells], change[cells] = value_of_flag(
            log_odds[cells], state.means[cells], ratios, cutoff
        )
        return bits, change


def _transform(values: Floats, knots: list[list[float]], scores: list[list[float]]) -> Floats:
    mapped = np.array([np.interp(*each) for each in zip(values.T, knots, scores, strict=True)]).T
    return np.ascontiguousarray(np.where(np.isnan(values), np.nan, mapped))


def fit_joint_model(training: Training, min_cell: int) -> JointModel:
    return training.predictors.once("joint", lambda: _fit(training, min_cell))


def _fit(training: Training, min_cell: int) -> JointModel:
    knots, scores = [], []
    for own, feature in zip(training.values.T, training.features, strict=True):
        if feature.kind == "number":
            rows = np.flatnonzero(~np.isnan(own))[:200_000]
            known, weights = own[rows], training.weights[rows]
            points, mapped = _normal_scores(known, weights, min_cell)
            normal, is_case = np.interp(known, points, mapped), training.has_outcome[rows]
            mapped = _levelled(mapped, learn_evidence(normal, is_case, 0, min_cell, weights))
        else:
            points = list(map(float, range(feature.n_levels)))
            is_flag = feature.kind == "flag"
            mapped = (
                points
                if is_flag
                else learn_evidence(
                    own, training.has_outcome, feature.n_levels, min_cell, training.weights
                ).by_level
            )
        knots.append(points)
        scores.append(mapped)
    cases_first = np.concatenate(
        [np.flatnonzero(each)[:10_000] for each in (training.has_outcome, ~training.has_outcome)]
    )
    sample = training.take(cases_first)
    gaussian = fit_joint_gaussian(
        _transform(sample.values, knots, scores), sample.has_outcome, min_cell, sample.weights
    )
    model = JointModel(
        0, 1, knots, scores, [each.kind == "flag" for each in training.features], gaussian
    )
    sample = training.head(_CALIBRATION_PEOPLE)
    base = training.outcomes.log_odds
    scale = calibrating_scale(base, model.log_odds(sample.values), sample.outcomes)
    return replace(model, base_log_odds=base, scale=scale)


def _normal_scores(
    known: Floats, weights: Floats, min_cell: int
) -> tuple[list[float], list[float]]:
    """Knots are round, and their ranks too, so that neither is one patient's."""
    order = np.argsort(known)
    ordered, below = known[order], np.append(0, in_people(weights)[order].cumsum())
    n_between = max(_PEOPLE_PER_KNOT, min_cell)
    cuts = round_cuts(ordered, n_between, _MAX_KNOTS - 2)
    knots = np.unique([*cuts, *round_bounds(ordered, min_cell)])
    ranks = (below[ordered.searchsorted(knots)] + below[ordered.searchsorted(knots, "right")]) / 2
    shares = (round_count(ranks, min_cell) + min_cell / 2) / (
        round_count(below[-1], min_cell) + min_cell
    )
    return knots.tolist(), ndtri(shares).round(2).tolist()


def _levelled(scores: list[float], evidence: Evidence) -> list[float]:
    """Bent to follow the evidence where it clearly levels off, as it does in old age."""
    *_, slope, curve = evidence.quadratic
    bend = min(curve + _SLIGHT_CURVE, 0) * slope / (slope**2 + _SLIGHT_SLOPE**2)
    if not (bend := np.clip(bend, -_MOST_BEND, _MOST_BEND)):
        return scores
    # Past the parabola's turn, risk stays level.
    held = (np.minimum if bend < 0 else np.maximum)(scores, -0.5 / bend)
    return list((held + bend * held**2).round(2).tolist())
