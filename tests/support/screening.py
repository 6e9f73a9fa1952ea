"""The screening models' names, and people to fit them on."""

import numpy as np
from phenorisk.learning.predictors import Training

MODEL_IDS = (
    "naive_bayes_all",
    "naive_bayes_selected",
    "lasso_best",
    "lasso_sparse",
    "gbm",
    "joint_bayes",
)


def training_on(predictors, has_outcome):
    rows = np.arange(len(has_outcome))
    return Training(predictors, has_outcome, np.ones(len(rows)), rows % 3)
