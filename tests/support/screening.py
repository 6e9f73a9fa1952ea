"""The screening models' names, and fitting them without dbt."""

import numpy as np
from phenorisk.learning.fitting import fit_design
from phenorisk.learning.predictors import Training
from phenorisk.model_files.format import SCREENING_TASK

MODEL_IDS = (
    "naive_bayes_all",
    "naive_bayes_selected",
    "lasso_best",
    "lasso_sparse",
    "gbm",
    "joint_bayes",
)


def training_on(predictors, has_outcome, weights=None):
    rows = np.arange(len(has_outcome))
    return Training(
        predictors, has_outcome, np.ones(len(rows)) if weights is None else weights, rows % 3
    )


def settings_at(k):
    return {
        "min_cell_count": k,
        "min_predictor_people": k,
        "screening_sparse_features": 10,
        "screening_tuning_people": 30_000,
    }


def fit(patients, k=5, model_ids=MODEL_IDS):
    """By model, its row of `fits`."""
    shared = settings_at(k) | {
        "task_id": SCREENING_TASK,
        "predictor_kind": "features",
        "sensitivity": 0.8,
    }
    designs = {name: shared | {"design_id": name, "algorithm": name} for name in model_ids}
    return {name: design | fit_design(design, patients) for name, design in designs.items()}
