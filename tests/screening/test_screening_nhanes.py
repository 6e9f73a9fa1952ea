"""Screening on real people, against the published reference results."""

import numpy as np
import pandas as pd
import pytest
from phenorisk.learning.predictors import Predictors
from support.nhanes import CYCLES, FOLDER, Rotation, calibration
from support.project import needs_shared

pytestmark = [pytest.mark.slow, needs_shared]

KINDS = {
    "naive_bayes_all": "naive_bayes",
    "naive_bayes_selected": "naive_bayes",
    "lasso_best": "lasso",
    "lasso_sparse": "lasso",
    "gbm": "xgboost",
}


@pytest.fixture(scope="module")
def rotations(tmp_path_factory):
    return {cycle: Rotation(cycle, tmp_path_factory.mktemp(cycle)) for cycle in CYCLES}


@pytest.fixture(scope="module")
def reference():
    return pd.read_csv(FOLDER / "reference_results.csv")


def test_no_model_falls_under_the_reference_and_selection_helps(rotations, reference):
    found = pd.DataFrame([each.aurocs for each in rotations.values()]).mean()
    for model_id, kind in KINDS.items():
        assert found[model_id] >= reference[reference.model == kind].value.mean() - 0.01, model_id
    assert found.naive_bayes_selected > found.naive_bayes_all


def test_risks_are_calibrated_in_the_large(rotations):
    means = pd.DataFrame(
        [each.risks.mean() / each.scored.diabetes.mean() for each in rotations.values()]
    ).mean()
    assert means[[*KINDS, "joint_bayes"]].between(0.8, 1.4).all()


def test_risks_stay_calibrated_when_values_are_hidden(rotations):
    everyone, low, high = calibration(rotations.values()).values()
    assert (everyone.risk / everyone.diabetes).between(0.8, 1.2).all()
    assert (low.risk - low.diabetes).abs().max() < 0.006
    assert (high.risk / high.diabetes).between(0.8, 1.7).all()


def test_a_slim_young_woman_of_whom_no_more_is_known_is_not_screened(rotations):
    for rotation in rotations.values():
        for name, learner in rotation.learners.items():
            known = {"age": 30, "sex": 0, "bmi": 22}
            values = np.array([[known.get(each.feature_id, np.nan) for each in learner.features]])
            [risk] = learner.risks(Predictors.of(learner.features, values))
            assert risk < min(0.02, rotation.thresholds[name]), name


def test_uspstf_2015_matches_the_reference(rotations, reference):
    for cycle, rotation in rotations.items():
        expected = (
            reference[(reference.cycle == cycle) & (reference.model == "uspstf_2015")]
            .set_index("metric")
            .value
        )
        flagged = rotation.risks.uspstf_2015.groupby(rotation.scored.diabetes.to_numpy()).mean()
        assert (flagged[1], 1 - flagged[0]) == pytest.approx(
            (expected.sensitivity, expected.specificity), abs=5e-4
        )


def test_each_patients_own_order_beats_random_and_keeps_up_with_the_best_fixed_one(rotations):
    curves = sum(each.curves() for each in rotations.values()) / len(rotations)
    means = curves.loc[1:10].mean()
    assert means.own > means.random + 0.05
    assert means.own >= means.best_fixed - 0.005
