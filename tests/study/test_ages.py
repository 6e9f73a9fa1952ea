"""People of an age that training had few or none of."""

import numpy as np
import pytest
from phenorisk.learning.fitting import fit_design
from phenorisk.learning.learner import restore
from phenorisk.learning.predictors import Feature, Predictors
from scipy.special import expit
from support.screening import settings_at, training_on

AGE = [Feature("age", "Age", "number", [], 1)]


def fitted(ages, risks, algorithm="lasso"):
    has_outcome = np.random.default_rng(1).random(len(ages)) < risks
    design = settings_at(5) | {"algorithm": algorithm}
    training = training_on(Predictors.of(AGE, ages[:, None].astype(float)), has_outcome)
    return restore(design | fit_design(design, training))


def risks_at(learner, *ages):
    return learner.risks(Predictors.of(AGE, np.array(ages, float)[:, None])).tolist()


@pytest.mark.parametrize("n_oldest", [0, 3, 6, 8, 12])
def test_a_rare_or_unseen_band_scores_as_the_nearest_fitted_one(n_oldest):
    ages = np.concatenate([np.random.default_rng(0).integers(40, 90, 30_000), [97] * n_oldest])
    learner = fitted(ages, expit((ages - 110) / 15))
    assert risks_at(learner, 92, 120) == risks_at(learner, 87, 97)
    assert risks_at(learner, 97) >= risks_at(learner, 87)
    assert risks_at(learner, 0, 39) == risks_at(learner, 42) * 2
    assert risks_at(learner, 87)[0] > 5 * risks_at(learner, 42)[0]
    assert sum(each["is_used"] for each in learner.terms()) <= 10


def test_a_band_with_few_cases_keeps_the_risk_that_its_people_show():
    """At 30 the risk is that of the commonest age, and far under that of its neighbour."""
    ages = np.repeat([30, 35, 60], [800, 3000, 9000])
    learner = fitted(ages, np.where(ages == 35, 0.2, 0.01))
    assert risks_at(learner, 20, 30) == pytest.approx([0.01, 0.01], abs=0.005)


@pytest.mark.parametrize("algorithm", ["lasso", "xgboost", "lasso_best"])
def test_a_model_says_which_ages_it_was_fitted_on_but_not_its_oldest(algorithm):
    ages = np.append(np.random.default_rng(0).integers(40, 61, 3000), 99)
    assert fitted(ages, ages / 300, algorithm).state_["ages"] == [40, 60]
