"""`lasso_best`, refitted on its strongest few features."""

import numpy as np

from phenorisk.learners import lasso_best
from phenorisk.learning.predictors import Training
from phenorisk.numerics.dense_matrix import DenseMatrix
from phenorisk.numerics.lasso import LinearFit, fit_lasso
from phenorisk.schemas import Row


class Estimator(lasso_best.Estimator):
    def learn_dense(self, training: Training) -> Row:
        """The weakest features are dropped, a few at a time, with a refit after each.

        The first features to enter the path are a worse choice, as many of them say the same thing.
        """
        terms, matrix, search = self.tuned(training)
        outcomes = self.tuning_sample(training).outcomes
        n_features = self.settings["screening_sparse_features"]
        columns = np.array([term.column for term in terms], int)
        kept, fit = np.arange(len(terms)), search.fit
        while True:
            strengths = np.bincount(columns[kept], fit.coefficients**2)
            used = np.argsort(-strengths, kind="stable")[: np.count_nonzero(strengths)]
            if len(used) <= n_features:
                chosen = [terms[each] for each in kept[np.isin(columns[kept], used)]]
                return lasso_best.refit(chosen, training, search.penalty, None)
            stays = np.isin(columns[kept], used[: max(n_features, len(used) * 9 // 10)])
            kept, start = kept[stays], LinearFit(fit.intercept, fit.coefficients[stays])
            fit = fit_lasso(DenseMatrix(matrix[:, kept]), outcomes, search.penalty, start, 1e-2)
