"""Learners on a plain matrix of up to some hundreds of features, any of which may be unknown."""

from dataclasses import asdict, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy.special import expit

from phenorisk.learning.learner import CannotFit, Learner
from phenorisk.learning.predictors import Feature, Predictors, Training
from phenorisk.learning.unusual_patterns import Patterns, learn_patterns
from phenorisk.learning.usable import usable_training
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.schemas import Row

BLOCK = 20_000
_MAX_FEATURES = 500
_TUNING_CASES = 500


class DenseLearner(Learner):
    """A subclass writes `learn_dense` and `log_odds`, and may narrow `columns`.

    It is given only the features that are fit to use, with extreme values brought in.
    """

    # Whether `log_odds` is calibrated whichever values are unknown, and so needs no help.
    allows_any_pattern = False

    def learn_dense(self, training: Training) -> Row:
        raise NotImplementedError

    def log_odds(self, values: Floats) -> Floats:
        raise NotImplementedError

    def parts(self, values: Floats) -> tuple[float, Floats] | None:
        """If `log_odds` is a sum: its constant, and each feature's part."""
        return None

    @property
    def columns(self) -> list[int]:
        """The features that it uses."""
        return list(range(len(self.features)))

    def learn(self, training: Training) -> Row:
        X = training.predictors
        if len(X.features) + len(X.indicators.names) > _MAX_FEATURES:
            raise CannotFit(f"this learner takes at most {_MAX_FEATURES} predictors")
        flags = [Feature(key, name, "flag", [], 1) for key, name in X.indicators.names.items()]
        usable, self.left_out_ = X.once(
            "usable",
            lambda: usable_training(
                replace(training, predictors=X.as_features(X.features + flags)), self.settings
            ),
        )
        if not usable.features:
            raise CannotFit("no feature can be used")
        self.state_ = {"features": list(map(asdict, usable.features))} | self.learn_dense(usable)
        # Indicators come with age and sex alone, and none of these is ever unknown.
        if self.allows_any_pattern or flags or not self.columns:
            return self.state_
        patterns = learn_patterns(usable, self.columns, self.settings["min_cell_count"])
        return self.state_ | {"unusual_patterns": patterns}

    def tuning_sample(self, training: Training) -> Training:
        """Selection and tuning use a sample if there are many people; the final fits use every case."""
        enough_cases = int(np.flatnonzero(training.has_outcome)[:_TUNING_CASES][-1]) + 1
        return training.head(max(self.settings["screening_tuning_people"], enough_cases))

    @cached_property
    def features(self) -> list[Feature]:
        return [Feature(**each) for each in self.state_["features"]]

    def values(self, X: Predictors) -> Floats:
        return X.once(repr(self.features), lambda: X.as_features(self.features).values)

    @cached_property
    def _patterns(self) -> Patterns | None:
        state = self.state_.get("unusual_patterns")
        return Patterns(state) if state else None

    def _is_absent(self, X: Predictors) -> Booleans:
        held = {each.feature_id for each in X.features}
        return np.array([each.feature_id not in held for each in self.features])

    def _log_odds_of(self, X: Predictors) -> Floats:
        values, score = self.values(X), self.log_odds
        if self._patterns:
            score = partial(self._patterns.log_odds, self.log_odds, self._is_absent(X))
        blocks = [values[at : at + BLOCK] for at in range(0, max(len(values), 1), BLOCK)]
        return np.concatenate(list(self.mapper(score, blocks)))

    def risks(self, X: Predictors) -> Floats:
        return np.asarray(expit(self._log_odds_of(X)))

    def contributions(self, X: Predictors) -> tuple[dict[str, str], Any]:
        if not (summed := self.parts(values := self.values(X))):
            return super().contributions(X)
        constant, parts = summed
        allowance = np.zeros(len(X))
        if self._patterns:
            gaps = self._patterns.meaningless(self._is_absent(X), values)
            parts[gaps], rows = 0, gaps.any(axis=1)
            allowance[rows] = self._log_odds_of(X.take(rows)) - constant - parts[rows].sum(axis=1)
        names = {each.feature_id: each.feature_name for each in self.features}
        names |= {"unknown_values": "Allowance for unknown values", "intercept": "Intercept"}
        return names, np.column_stack([parts, allowance, np.full(len(X), constant)])

    def terms(self) -> list[Row]:
        return [self.term_of(column) for column in self.columns]

    def term_of(self, column: int) -> Row:
        feature = self.features[column]
        return {
            "predictor_id": feature.feature_id,
            "predictor_name": feature.feature_name,
            "is_used": True,
        }

    def lacking(self, X: Predictors) -> list[str]:
        values = self.values(X)
        return [
            self.features[each].feature_id
            for each in self.columns
            if np.isnan(values[:, each]).all()
        ]
