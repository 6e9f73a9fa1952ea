"""L1-penalised logistic regression on indicators, 5-year age bins and z-scores of other numbers."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit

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


class Estimator(SparseLearner):
    def numbers(self, feature: Feature, values: Floats) -> list[Columns]:
        key, is_unknown = feature.feature_id, np.isnan(values)
        if key == "age":
            bands = values.clip(BANDS[0], BANDS[-1]) // 5 * 5
            seen = np.unique(bands[~is_unknown])
            level = np.where(is_unknown, np.nan, np.searchsorted(seen, bands))
            return [levels_of(_band_names(seen.astype(int).tolist()), level)]
        mean, sd, *bounds = (
            getattr(self, "state_", {}).get("scales", {}).get(key, (0, 1, -np.inf, np.inf))
        )
        unknown = {f"{key}:missing": f"{feature.feature_name} unknown"}
        return [
            number_of(feature, (values.clip(*bounds) - mean) / sd),
            levels_of(unknown, np.where(is_unknown, 0, np.nan)),
        ]

    def learn(self, training: Training) -> Row:
        min_cell, scales = self.settings["min_cell_count"], {}
        for feature, values in zip(training.features, training.values.T, strict=True):
            known = values[~np.isnan(values)]
            if feature.kind != "category" and feature.feature_id != "age" and len(known):
                bounds = round_bounds(known, min_cell)
                mean, variance = round_moments(known.clip(*bounds), min_cell)
                scales[feature.feature_id] = (mean, variance**0.5, *bounds)
        self.state_ = {"scales": scales} if scales else {}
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
            if feature.feature_id == "age" and feature.kind == "number":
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
        return [each | {"sd": sds.get(each["predictor_id"])} for each in super().terms()]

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
