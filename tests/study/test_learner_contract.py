"""What holds for a learner wherever it is used."""

import json

import numpy as np
import pytest
from phenorisk.errors import InputError
from phenorisk.learning.finding import own_file_digest
from phenorisk.learning.fitting import fit_design
from phenorisk.learning.learner import learner_named, restore
from phenorisk.learning.predictors import Feature, Predictors, Training
from phenorisk.model_files.format import model_of
from phenorisk.report.page import shared_levels
from scipy.special import expit, logit

SETTINGS = {"min_cell_count": 5, "min_predictor_people": 5, "screening_tuning_people": 5000}
OWN = """
import numpy as np
from phenorisk.learning.dense_learner import DenseLearner

class Estimator(DenseLearner):
    def learn_dense(self, training):
        self.slope = 1
        return {{}}

    def log_odds(self, values):
        return {}
"""


@pytest.fixture(scope="module")
def training():
    random = np.random.default_rng(0)
    bmi, team = random.normal(28, 4, 4000).round(1), random.integers(0, 2, 4000)
    has_outcome = random.random(4000) < expit(-6.5 + 0.2 * bmi + team)
    features = [
        Feature("bmi", "BMI", "number", [], 1),
        Feature("team", "Team", "category", ["blue", "red"], 1),
    ]
    X = Predictors.of(features, np.column_stack([bmi, team]))
    return Training(X, has_outcome, np.ones(4000), np.arange(4000) % 3)


def fitted(algorithm, training):
    design = SETTINGS | {"algorithm": algorithm}
    return design | fit_design(design, training)


@pytest.mark.parametrize("algorithm", ["lasso", "lasso_best"])
def test_a_coefficient_over_its_sd_is_the_planted_effect_of_one_unit(algorithm, training):
    [bmi] = [each for each in fitted(algorithm, training)["terms"] if each["predictor_id"] == "bmi"]
    assert bmi["coefficient"] / bmi["sd"] == pytest.approx(0.2, abs=0.03)


def test_the_terms_of_a_dense_lasso_give_its_risks(training):
    fit, (bmi, team) = fitted("lasso_best", training), training.values.T
    own = {"value": bmi, "blue": team == 0, "red": team == 1, None: 1}
    total = sum(
        each["coefficient"] / each.get("sd", 1) * own[each.get("term")] for each in fit["terms"]
    )
    assert total == pytest.approx(logit(restore(fit).risks(training.predictors)))


def test_levels_that_a_sparse_learner_names_are_listed(training):
    keys = {"task_id": "diabetes_screening", "design_id": "a", "predictor_kind": "features"}
    levels = shared_levels([{"model": model_of([fitted("lasso", training) | keys])}])
    assert list(levels) == ["team"] and set(levels["team"]) <= {"blue", "red"}


@pytest.fixture
def own(tmp_path, monkeypatch):
    from phenorisk import learners

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(learners, "__path__", list(learners.__path__))
    (tmp_path / "learners").mkdir()
    return lambda name, body: (tmp_path / f"learners/{name}.py").write_text(OWN.format(body))


@pytest.mark.parametrize(
    ("name", "body", "status"),
    [
        ("blank", "values[:, 0] * np.nan", "NaN"),
        ("forgetful", "values[:, 0] * self.slope", "`slope`"),
    ],
)
def test_a_faulty_learner_gets_a_status(name, body, status, own, training):
    own(name, body)
    assert status in fitted(name, training)["status"]


def test_a_model_names_the_version_of_its_own_learner(own, training):
    own("steady", "values[:, 0] / 100")
    saved = json.loads(fitted("steady", training)["state"])["learner_sha256"]
    assert saved == own_file_digest("steady")
    own("steady", "values[:, 0] / 200")
    assert saved != own_file_digest("steady")
    assert own_file_digest("lasso") is None
    with pytest.raises(InputError, match="no learner named absent"):
        learner_named("absent")


def test_a_linked_learner_file_has_the_version_of_its_target(own, tmp_path):
    own("steady", "values[:, 0] / 100")
    (tmp_path / "learners/linked.py").symlink_to(tmp_path / "learners/steady.py")
    assert own_file_digest("linked") == own_file_digest("steady") is not None
