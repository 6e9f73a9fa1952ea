"""L1-penalised logistic regression by proximal Newton steps (Yuan, Ho and Lin, JMLR 2012).

It minimises the summed negative log-likelihood plus `penalty` times the coefficients' L1 norm.
The intercept is not penalised.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from phenorisk.numerics.arrays import Floats, Outcomes
from phenorisk.numerics.dense_matrix import DenseMatrix
from phenorisk.numerics.narrow_matrix import MAX_COLUMNS, NarrowMatrix
from phenorisk.numerics.sparse_matrix import SparseMatrix

_MAX_STEPS = 200

Matrix = SparseMatrix | DenseMatrix


def as_matrix(matrix: Any) -> Matrix:
    if not sparse.issparse(matrix):
        return DenseMatrix(matrix)
    return NarrowMatrix(matrix) if matrix.shape[1] <= MAX_COLUMNS else SparseMatrix(matrix)


class NotConverged(Exception):
    pass


@dataclass(frozen=True)
class LinearFit:
    intercept: float
    coefficients: Floats

    def log_odds(self, matrix: Matrix) -> Floats:
        return self.intercept + matrix.times(self.coefficients)


def fit_lasso(
    matrix: Matrix,
    outcomes: Outcomes,
    penalty: float,
    start: LinearFit | None = None,
    tolerance: float = 1e-6,
) -> LinearFit:
    """Stops when every optimality condition holds to within `tolerance` times the penalty."""

    def evaluate(fit: LinearFit) -> tuple[Floats, float]:
        loss, risks = outcomes.loss_and_risks(fit.log_odds(matrix))
        return risks, loss + penalty * float(np.abs(fit.coefficients).sum())

    fit = start or LinearFit(outcomes.log_odds, np.zeros(matrix.shape[1]))
    risks, objective = evaluate(fit)
    for _ in range(_MAX_STEPS):
        expected = outcomes.people * risks
        residuals = expected - outcomes.cases
        gradient = matrix.column_sums(residuals)
        violations = _violations(fit.coefficients, gradient, penalty)
        worst = max(violations.max(initial=0), abs(residuals.sum()))
        if worst <= tolerance * penalty:
            return fit
        intercept_step, proposal = matrix.minimise_quadratic(
            fit.coefficients,
            np.flatnonzero((fit.coefficients != 0) | (violations > 0)),
            gradient,
            residuals,
            expected * (1 - risks),
            penalty,
            max(0.03 * worst, 0.2 * tolerance * penalty),
        )
        for share in 0.5 ** np.arange(30):
            trial = LinearFit(
                fit.intercept + share * intercept_step,
                (1 - share) * fit.coefficients + share * proposal,
            )
            risks, trial_objective = evaluate(trial)
            # The last steps gain less than rounding can show.
            if trial_objective <= objective * (1 + 1e-13):
                break
        fit, objective = trial, trial_objective
    raise NotConverged("the LASSO did not converge")


def _violations(coefficients: Floats, gradient: Floats, penalty: float) -> Floats:
    return np.where(
        coefficients == 0,
        np.maximum(np.abs(gradient) - penalty, 0),
        np.abs(gradient + penalty * np.sign(coefficients)),
    )
