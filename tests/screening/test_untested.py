"""Figures weighted for the chance of a test, against a planted truth."""

import numpy as np
import pytest
from scipy.special import expit
from support.cdm import Cdm
from support.project import Project

pytestmark = pytest.mark.slow

HBA1C, BMI = 3004410, 3038553


def test_weighting_the_tested_recovers_the_risk_and_sensitivity_in_everyone(tmp_path):
    random, cdm, size = np.random.default_rng(0), Cdm(), 24_000
    bmi = random.normal(28, 5, size).clip(16, 50).round(1)
    has_diabetes = random.random(size) < expit(-2 + 0.15 * (bmi - 28))
    is_tested = random.random(size) < expit(-0.5 + 0.2 * (bmi - 28))
    for person_id in range(size):
        cdm.person(person_id, periods=[(-400, 1200)])
        cdm.record("visit", person_id, 9202, -365, -365)
        cdm.record(
            "measurement", person_id, BMI, -9, value_as_number=bmi[person_id], unit_concept_id=9531
        )
        if is_tested[person_id]:
            value = 8 if has_diabetes[person_id] else 5
            cdm.record(
                "measurement", person_id, HBA1C, 50 + person_id % 1000, value_as_number=value
            )
    project = Project(tmp_path / "project", cdm=cdm.write(tmp_path / "cdm"))
    project.set_vars(parts="[screening]", screening_max_visit_gap_days="null")
    project.build("screening_if_all_tested", "screening_performance", "screening_predictions")

    here = "where model_id = 'lasso_best'"
    [found] = project.frame(f"from screening_performance {here}").itertuples()
    [weighted] = project.frame(f"from screening_if_all_tested {here}").itertuples()
    sent = project.frame(f"from screening_predictions {here}")
    sensitivity = sent.should_screen[has_diabetes[sent.person_id]].mean()
    assert weighted.observed_risk == pytest.approx(has_diabetes.mean(), rel=0.1)
    assert found.n_outcomes / found.n_people < 0.7 * has_diabetes.mean()
    assert weighted.sensitivity == pytest.approx(sensitivity, abs=0.06)
    assert found.sensitivity > sensitivity + 0.1
