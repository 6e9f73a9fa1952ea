"""An existing score: judged on its points, with risks from a logistic line through them."""

import numpy as np
from scipy.special import expit

from phenorisk.learning.predictors import Predictors, Training
from phenorisk.learning.sparse_learner import SparseLearner, listed
from phenorisk.numerics.arrays import Floats
from phenorisk.numerics.lasso import LinearFit
from phenorisk.numerics.logistic import fit_line
from phenorisk.numerics.rounding import smallest_cell
from phenorisk.numerics.solvable import coarse_fit
from phenorisk.schemas import Row


class Estimator(SparseLearner):
    def learn(self, training: Training) -> Row:
        points, min_cell = self.scores(training.predictors), self.settings["min_cell_count"]
        intercept, slope = fit_line(points, training.has_outcome, training.weights)
        fit = LinearFit(intercept, np.array([slope]))
        if (smallest_cell(points, training.has_outcome) or min_cell) < min_cell:
            fit = coarse_fit(fit)
        predictors = listed({"points": "Each point of the score"}, "coefficient", fit.coefficients)
        return {"intercept": fit.intercept, "predictors": predictors, "booster": None}

    def scores(self, X: Predictors) -> Floats:
        return X.values[:, 0]

    def risks(self, X: Predictors) -> Floats:
        [slope] = (each["coefficient"] for each in self.state_["predictors"])
        return np.asarray(expit(self.state_["intercept"] + self.scores(X) * slope))

    def lacking(self, X: Predictors) -> list[str]:
        return []
