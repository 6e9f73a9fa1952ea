"""XGBoost on indicators and raw numbers, over PatientLevelPrediction's grid."""

import json
from itertools import product
from typing import Any

from scipy.special import expit

from phenorisk.learning.predictors import Columns, Feature, Predictors, Training
from phenorisk.learning.sparse_learner import SparseLearner, listed, number_of
from phenorisk.numerics import boosting
from phenorisk.numerics.arrays import Floats
from phenorisk.numerics.shapley import contributions
from phenorisk.schemas import Row


class Estimator(SparseLearner):
    is_slow = True

    def numbers(self, feature: Feature, values: Floats) -> list[Columns]:
        return [number_of(feature, values)]

    def learn(self, training: Training) -> Row:
        columns = self.usable(training)
        folds = training.in_folds(columns.matrix)
        min_cell = self.settings["min_cell_count"]
        search = boosting.search_boosting(folds, self.mapper, min_cell=min_cell)
        self.held_out_cases_ = expit(search.case_log_odds)
        runs = {
            (each.max_depth, each.learning_rate): {
                "n_trees": each.n_trees,
                "held_out_log_loss": each.loss,
                "is_chosen": each is search.chosen,
            }
            for each in search.candidates
        }
        self.candidates_ = [
            {"max_depth": depth, "learning_rate": rate, "is_chosen": False}
            | runs.get((depth, rate), {})
            for depth, rate in product(boosting.DEPTHS, sorted(boosting.LEARNING_RATES))
        ]
        return {
            "intercept": None,
            "predictors": listed(columns.names, "gain_share", search.gain_shares),
            "booster": json.loads(search.booster.save_raw("json")),
        }

    def risks(self, X: Predictors) -> Floats:
        return boosting.boosted_risks(json.dumps(self.state_["booster"]), self.matrix(X))

    def contributions(self, X: Predictors) -> tuple[dict[str, str], Any]:
        ids = {each.feature_id for each in X.features}
        numbers = [at for at, each in enumerate(self.names) if each in ids]
        return self.names, contributions(
            json.dumps(self.state_["booster"]), self.matrix(X), numbers
        )
