"""Learners on a plain matrix of up to some hundreds of features, any of which may be unknown."""

from dataclasses import asdict, replace
from functools import cached_property

import numpy as np
from scipy.special import expit

from phenorisk.learning.learner import CannotFit, Learner, Row
from phenorisk.learning.predictors import Feature, Predictors, Training
from phenorisk.learning.usable import usable_training
from phenorisk.numerics.arrays import Floats

BLOCK = 20_000
_MAX_FEATURES = 500
_TUNING_CASES = 500


class DenseLearner(Learner):
    """A subclass writes `learn_dense` and `log_odds`, and may narrow `columns`.

    It is given only the features that are fit to use, with extreme values brought in.
    """

    def learn_dense(self, training: Training) -> Row:
        raise NotImplementedError

    def log_odds(self, values: Floats) -> Floats:
        raise NotImplementedError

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
        return {"features": list(map(asdict, usable.features))} | self.learn_dense(usable)

    def tuning_sample(self, training: Training) -> Training:
        """Selection and tuning use a sample if there are many people; the final fits use every case."""
        enough_cases = int(np.flatnonzero(training.has_outcome)[:_TUNING_CASES][-1]) + 1
        return training.head(max(self.settings["screening_tuning_people"], enough_cases))

    @cached_property
    def features(self) -> list[Feature]:
        return [Feature(**each) for each in self.state_["features"]]

    def values(self, X: Predictors) -> Floats:
        return X.once(repr(self.features), lambda: X.as_features(self.features).values)

    def risks(self, X: Predictors) -> Floats:
        values = self.values(X)
        blocks = [values[at : at + BLOCK] for at in range(0, max(len(values), 1), BLOCK)]
        return np.asarray(expit(np.concatenate(list(self.mapper(self.log_odds, blocks)))))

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
