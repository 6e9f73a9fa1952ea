"""Ridge logistic regression, with its penalty tuned on the folds.

An example of a study's own learner. Save it as `learners/ridge.py` in the study folder, and add
the row `ridge_lr,ridge,phenotypes,Ridge regression` to `seeds/study/designs.csv`.
"""

import numpy as np
from phenorisk.learning.learner import CannotFit
from phenorisk.learning.sparse_learner import SparseLearner, listed, number_of
from scipy.optimize import minimize
from scipy.special import expit

PENALTIES = (1.0, 10.0, 100.0, 1000.0)


class Estimator(SparseLearner):
    def numbers(self, feature, values):
        """Age goes in as it is."""
        return [number_of(feature, values)]

    def learn(self, training):
        columns = self.usable(training)
        folds = training.in_folds(columns.matrix)
        losses = {penalty: held_out_loss(folds, penalty) for penalty in PENALTIES}
        best = min(losses, key=losses.get)
        self.candidates_ = [
            {"penalty": penalty, "held_out_log_loss": loss, "is_chosen": penalty == best}
            for penalty, loss in losses.items()
        ]
        # The model is shared, and exact coefficients can be solved for counts of people.
        weights = fit_ridge(*folds.whole(), best).round(3)
        return {
            "intercept": weights[0],
            "predictors": listed(columns.names, "coefficient", weights[1:]),
        }

    def risks(self, X):
        coefficients = np.array([each["coefficient"] for each in self.state_["predictors"]])
        return expit(self.state_["intercept"] + self.matrix(X) @ coefficients)


def held_out_loss(folds, penalty):
    total = 0.0
    for fold in folds.ids:
        rest, (matrix, outcomes) = folds.split(fold)
        weights = fit_ridge(*rest, penalty)
        total += outcomes.loss(weights[0] + matrix @ weights[1:])
    return total / folds.n_people


def fit_ridge(matrix, outcomes, penalty):
    """The intercept, then the coefficients."""

    def loss_and_gradient(weights):
        slopes = weights[1:]
        loss, risks = outcomes.loss_and_risks(weights[0] + matrix @ slopes)
        errors = outcomes.people * risks - outcomes.cases
        gradient = np.append(errors.sum(), matrix.T @ errors + penalty * slopes)
        return loss + penalty * slopes @ slopes / 2, gradient

    start = np.append(outcomes.log_odds, np.zeros(matrix.shape[1]))
    found = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B")
    if not found.success:
        raise CannotFit("the ridge regression did not converge")
    return found.x
