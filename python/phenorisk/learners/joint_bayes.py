"""The model behind "what next": correlated features, any of which may be missing."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri

from phenorisk.numerics.arrays import Floats
from phenorisk.numerics.information import value_of_flag, value_of_number
from phenorisk.numerics.joint_gaussian import Conditioned, JointGaussian, fit_joint_gaussian
from phenorisk.numerics.naive_bayes import calibrating_scale, learn_evidence
from phenorisk.numerics.rounding import round_bounds, round_count, round_cuts
from phenorisk.screening.patients import Patients

_MAX_KNOTS = 60
_PEOPLE_PER_KNOT = 20
_CALIBRATION_PEOPLE = 20_000


@dataclass(frozen=True)
class JointModel:
    """Each feature is first mapped, by straight lines from `knots` to `scores`, onto a bell shape."""

    base_log_odds: float
    scale: float
    knots: list[list[float]]
    scores: list[list[float]]
    is_flag: list[bool]
    gaussian: JointGaussian

    @property
    def columns(self) -> list[int]:
        return list(range(len(self.knots)))

    def transform(self, values: Floats) -> Floats:
        return _transform(values, self.knots, self.scores)

    def log_odds_of(self, state: Conditioned) -> Floats:
        return self.base_log_odds + self.scale * state.log_ratios

    def log_odds(self, values: Floats) -> Floats:
        return self.log_odds_of(self.gaussian.condition(self.transform(values)))

    def worth(
        self, state: Conditioned, is_wanted: np.ndarray, cutoff: float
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


def fit_joint(patients: Patients, base_log_odds: float, min_cell: int) -> JointModel:
    knots, scores = [], []
    for own, feature in zip(patients.values.T, patients.features, strict=True):
        if feature.kind == "number":
            points, mapped = _normal_scores(own[~np.isnan(own)][:200_000], min_cell)
        else:
            points = list(map(float, range(feature.n_levels)))
            is_flag = feature.kind == "flag"
            mapped = (
                points
                if is_flag
                else learn_evidence(own, patients.has_outcome, feature.n_levels, min_cell).by_level
            )
        knots.append(points)
        scores.append(mapped)
    cases_first = np.concatenate(
        [np.flatnonzero(each)[:10_000] for each in (patients.has_outcome, ~patients.has_outcome)]
    )
    sample = patients.take(cases_first)
    gaussian = fit_joint_gaussian(
        _transform(sample.values, knots, scores), sample.has_outcome, min_cell
    )
    model = JointModel(
        0, 1, knots, scores, [each.kind == "flag" for each in patients.features], gaussian
    )
    sample = patients.head(_CALIBRATION_PEOPLE)
    scale = calibrating_scale(base_log_odds, model.log_odds(sample.values), sample.has_outcome)
    return replace(model, base_log_odds=base_log_odds, scale=scale)


def _normal_scores(known: Floats, min_cell: int) -> tuple[list[float], list[float]]:
    """Knots are round, and their ranks too, so that neither is one patient's."""
    ordered = np.sort(known)
    n_between = max(_PEOPLE_PER_KNOT, min_cell)
    cuts = round_cuts(ordered, n_between, _MAX_KNOTS - 2)
    knots = np.unique([*cuts, *round_bounds(ordered, min_cell)])
    ranks = (np.searchsorted(ordered, knots, "left") + np.searchsorted(ordered, knots, "right")) / 2
    shares = (round_count(ranks, min_cell) + min_cell / 2) / (
        round_count(len(known), min_cell) + min_cell
    )
    return knots.tolist(), ndtri(shares).round(2).tolist()
