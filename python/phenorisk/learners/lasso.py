"""L1-penalised logistic regression on indicators, 5-year age bins and z-scores of other numbers.

On the standard predictors, age is a number like any other, and each number may bend.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit

from phenorisk.learning.knots import round_knots
from phenorisk.learning.predictors import Columns, Feature, Predictors, Training
from phenorisk.learning.sparse_learner import SparseLearner, levels_of, listed, number_of
from phenorisk.numerics.age_bands import BANDS, nearest_bands
from phenorisk.numerics.arrays import Booleans, Floats, Outcomes
from phenorisk.numerics.lasso import NotConverged, as_matrix, fit_lasso
from phenorisk.numerics.lasso_search import search_penalty
from phenorisk.numerics.rounding import round_bounds, round_moments
from phenorisk.numerics.solvable import coarse_fit, is_solvable
from phenorisk.schemas import Row

# Only enough to keep a coefficient finite where its predictor splits the cases off.
_REFIT_PENALTY = 0.01


def _band_names(bands: list[int]) -> dict[str, str]:
    return {f"age:{each}": f"Age {each} to {each + 4}" for each in bands}


def _hinge(feature: Feature, values: Floats, knot: float, mean: float, sd: float) -> Columns:
    """How far each value lies beyond the knot, away from the mean, so that most have no entry."""
    side, sign = ("above", 1) if knot >= mean else ("below", -1)
    beyond, words = sign * (values - knot) / sd, f"{side} {knot:.12g}"
    named = replace(
        feature,
        feature_id=f"{feature.feature_id}:{words}",
        feature_name=f"{feature.feature_name}, each unit {words}",
    )
    return number_of(named, np.where(beyond > 0, beyond, np.nan))


class Estimator(SparseLearner):
    def numbers(self, feature: Feature, values: Floats) -> list[Columns]:
        key, is_unknown = feature.feature_id, np.isnan(values)
        state = getattr(self, "state_", {})
        if key == "age" and "knots" not in state:
            bands = values.clip(BANDS[0], BANDS[-1]) // 5 * 5
            seen = np.unique(bands[~is_unknown])
            level = np.where(is_unknown, np.nan, np.searchsorted(seen, bands))
            return [levels_of(_band_names(seen.astype(int).tolist()), level)]
        mean, sd, *bounds = state.get("scales", {}).get(key, (0, 1, -np.inf, np.inf))
        values = values.clip(*bounds)
        unknown = {f"{key}:missing": f"{feature.feature_name} unknown"}
        return [
            number_of(feature, (values - mean) / sd),
            levels_of(unknown, np.where(is_unknown, 0, np.nan)),
            *(_hinge(feature, values, at, mean, sd) for at in state.get("knots", {}).get(key, ())),
        ]

    def learn(self, training: Training) -> Row:
        min_cell, scales, knots = self.settings["min_cell_count"], {}, {}
        bends = self.settings.get("predictor_kind") == "standard"
        for feature, values in zip(training.features, training.values.T, strict=True):
            key, known = feature.feature_id, values[~np.isnan(values)]
            if feature.kind == "category" or (key == "age" and not bends) or not len(known):
                continue
            bounds = round_bounds(known, min_cell)
            known = known.clip(*bounds)
            mean, variance = round_moments(known, min_cell)
            if len(known) < 2 * min_cell:
                scales[key] = (0.0, 1.0, 0.0, 0.0)  # Too few have it for a mean to be shared.
                continue
            scales[key] = (mean, variance**0.5, *bounds)
            if bends and feature.kind == "number":
                knots[key] = round_knots(known, min_cell)
        self.state_ = ({"scales": scales} if scales else {}) | ({"knots": knots} if bends else {})
        columns = self.usable(training)
        search = search_penalty(training.in_folds(columns.matrix), self.mapper)
        fit = search.fit
        if is_solvable(fit, columns.matrix, training.has_outcome, min_cell):
            fit = coarse_fit(fit)
        self.candidates_ = [
            {"penalty": penalty, "held_out_log_loss": loss, "is_chosen": penalty == search.penalty}
            for penalty, loss in search.losses.items()
        ]
        self.n_parameters_ = len(columns.names)
        weighted = listed(columns.names, "coefficient", fit.coefficients)
        used = [each for each in weighted if each["coefficient"]]
        for feature, ages in zip(training.features, training.values.T, strict=True):
            if feature.feature_id == "age" and feature.kind == "number" and not bends:
                log_odds = fit.intercept + columns.matrix @ fit.coefficients
                used = self._with_borrowed_ages(ages, training, log_odds, used)
        return {"intercept": fit.intercept, "predictors": used, "booster": None} | self.state_

    def _with_borrowed_ages(
        self, ages: Floats, training: Training, log_odds: Floats, used: list[Row]
    ) -> list[Row]:
        """With no coefficient, a rare or unseen band would score as the commonest one."""
        weights = {each["predictor_id"]: each["coefficient"] for each in used}
        own = {band: weights.get(f"age:{band}", 0) for band in BANDS}
        least = self.settings["min_predictor_people"]
        lenders = nearest_bands(ages, training.outcomes, log_odds, own, least)
        replaced = _band_names(list(lenders))
        return [each for each in used if each["predictor_id"] not in replaced] + [
            each | {"same_as": f"age:{lender}"}
            for band, lender in lenders.items()
            for each in listed(_band_names([band]), "coefficient", np.array([own[lender]]))
            if own[lender]
        ]

    @property
    def _coefficients(self) -> Floats:
        return np.array([each["coefficient"] for each in self.state_["predictors"]], float)

    def risks(self, X: Predictors) -> Floats:
        """Rounded coefficients give different people equal sums, which float error must not rank."""
        log_odds = self.state_["intercept"] + self.matrix(X) @ self._coefficients
        return np.asarray(expit(log_odds.round(12)))

    def terms(self) -> list[Row]:
        sds = {key: sd for key, (_, sd, *_) in self.state_.get("scales", {}).items()}
        return [
            each | {"sd": None if key.endswith(":missing") else sds.get(self.column_of(key))}
            for each in super().terms()
            for key in [each["predictor_id"]]
        ]

    def contributions(self, X: Predictors) -> tuple[dict[str, str], Any]:
        intercept = np.full((len(X), 1), self.state_["intercept"])
        return self.names, sparse.hstack(
            [self.matrix(X).multiply(self._coefficients[None]), intercept]
        )

    def refitted_risks(self, X: Predictors, y: Booleans, weights: Floats) -> Floats | None:
        matrix = as_matrix(self.matrix(X))
        try:
            refit = fit_lasso(matrix, Outcomes(weights * y, weights), _REFIT_PENALTY, tolerance=1)
        except NotConverged:
            return None
        return np.asarray(expit(refit.log_odds(matrix)))
