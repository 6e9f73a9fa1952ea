"""The model behind "what next", which the other dense learners lean on for unusual patterns."""

from dataclasses import asdict
from functools import cached_property

from phenorisk.learning.dense_learner import DenseLearner
from phenorisk.learning.joint_model import JointModel, fit_joint_model
from phenorisk.learning.predictors import Training
from phenorisk.numerics.arrays import Floats
from phenorisk.schemas import Row


class Estimator(DenseLearner):
    allows_any_pattern = True

    def learn_dense(self, training: Training) -> Row:
        return asdict(fit_joint_model(training, self.settings["min_cell_count"]))

    @cached_property
    def model(self) -> JointModel:
        return JointModel.of(self.state_)

    def log_odds(self, values: Floats) -> Floats:
        return self.model.log_odds(values)
