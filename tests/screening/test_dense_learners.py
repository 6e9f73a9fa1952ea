"""Every dense learner against a planted truth, with values hidden and with weights."""

import numpy as np
import pytest
from phenorisk.learning.dense_learner import DenseLearner
from phenorisk.learning.learner import restore
from phenorisk.learning.predictors import Feature, Predictors
from phenorisk.numerics.joint_gaussian import fit_joint_gaussian
from phenorisk.numerics.naive_bayes import learn_evidence
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from support.screening import MODEL_IDS, fit, settings_at, training_on

NAMES = ("age", "bmi", "waist", "smokes", "lab")
FEATURES = [Feature(name, name, "flag" if name == "smokes" else "number", [], 1) for name in NAMES]
each_model = pytest.mark.parametrize("name", MODEL_IDS)


def people(size, seed):
    """Their values and true risks. The lab says nothing, but having it ordered does."""
    random = np.random.default_rng(seed)
    age, bmi, rest, lab = random.normal(size=(4, size))
    waist = 0.5 * age + 0.6 * bmi + 0.6 * rest
    smokes, is_ordered = random.random((2, size)) < [[0.3], [0.4]]
    risks = expit(-2.5 + 0.6 * age + 0.9 * waist + 0.7 * smokes + is_ordered)
    values = np.column_stack([age, bmi, waist, smokes, np.where(is_ordered, lab, np.nan)])
    return Predictors.of(FEATURES, values), risks, random


class Own(DenseLearner):
    """A user's learner, which takes an unknown value for a low one."""

    def learn_dense(self, training):
        fitted = LogisticRegression().fit(self.design(training.values), training.has_outcome)
        return {"intercept": fitted.intercept_, "slopes": fitted.coef_[0]}

    def design(self, values):
        return np.column_stack([np.nan_to_num(values, nan=-3), np.isnan(values[:, 4])])

    def log_odds(self, values):
        return self.state_["intercept"] + self.design(values) @ self.state_["slopes"]


@pytest.fixture(scope="module")
def learners():
    X, risks, random = people(6000, 0)
    training = training_on(X, random.random(len(X)) < risks)
    own = Own(settings_at(5)).fit(X, training.has_outcome, training.weights, training.folds)
    fits = fit(training)
    return {"own": Own.restored(own.state_)} | {name: restore(row) for name, row in fits.items()}


NEW, TRUTH, _ = people(10_000, 1)


def hiding(*names):
    return Predictors.of(FEATURES, np.where(np.isin(NAMES, names), np.nan, NEW.values))


CASES = {
    "all but age": hiding(*NAMES[1:]),
    "no waist": hiding("waist"),
    "no flag": hiding("smokes"),
    "no lab column": NEW.as_features(FEATURES[:4]),
    "at random": Predictors.of(
        FEATURES,
        np.where(
            np.random.default_rng(2).random(NEW.values.shape) < [0.5, 0.5, 0.5, 0.5, 0],
            np.nan,
            NEW.values,
        ),
    ),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("name", [*MODEL_IDS, "own"])
def test_risks_are_true_in_patterns_that_training_did_not_have(name, case, learners):
    risks = learners[name].risks(CASES[case])
    assert risks.mean() == pytest.approx(TRUTH.mean(), rel=0.1)
    for third in np.array_split(np.argsort(risks), 3):
        assert risks[third].mean() == pytest.approx(TRUTH[third].mean(), rel=0.12, abs=0.015)


@pytest.mark.parametrize("name", ["lasso_best", "lasso_sparse", "gbm", "own"])
def test_a_gap_that_training_had_still_counts(name, learners):
    learner, is_ordered = learners[name], ~np.isnan(NEW.values[:, 4])
    risks = learner.risks(NEW)
    np.testing.assert_array_equal(risks, expit(learner.log_odds(NEW.values)))
    for group in (is_ordered, ~is_ordered):
        assert risks[group].mean() == pytest.approx(TRUTH[group].mean(), rel=0.1)
    risks = learner.risks(CASES["no flag"])
    assert risks[is_ordered].mean() > 1.3 * risks[~is_ordered].mean()


@each_model
def test_a_risk_does_not_depend_on_who_else_is_scored(name, learners):
    X = CASES["at random"].take(slice(20))
    alone = [learners[name].risks(X.take([at]))[0] for at in range(20)]
    assert learners[name].risks(X) == pytest.approx(alone, rel=1e-12)
    assert not len(learners[name].risks(X.take([])))


@each_model
def test_nothing_known_gives_the_base_rate_and_an_absurd_value_still_gives_a_risk(name, learners):
    X = Predictors.of(FEATURES[:4], np.array([[np.nan] * 4, [1e9, np.nan, np.nan, np.nan]]))
    nothing, absurd = learners[name].risks(X)
    assert nothing == pytest.approx(TRUTH.mean(), rel=0.05)
    assert 0 <= absurd <= 1


@each_model
def test_contributions_sum_to_the_log_odds(name, learners):
    for X in (NEW, CASES["at random"]):
        names, parts = learners[name].contributions(X)
        assert ("waist" in names) == name.startswith(("lasso", "naive"))
        np.testing.assert_allclose(parts.sum(axis=1), logit(learners[name].risks(X)), atol=1e-9)


def test_a_lasso_contribution_is_the_planted_effect(learners):
    names, parts = learners["lasso_best"].contributions(NEW)
    part = dict(zip(names, parts.T, strict=True))
    assert np.polyfit(NEW.values[:, 2], part["waist"], 1)[0] == pytest.approx(0.9, abs=0.12)
    assert not part["unknown_values"].any()


@pytest.fixture(scope="module")
def weighted():
    """The old are lost most, and old cases most of all."""
    X, risks, random = people(20_000, 3)
    has_outcome = random.random(len(X)) < risks
    stays = np.maximum(expit(-0.3 - 0.8 * X.values[:, 0] - 0.7 * has_outcome), 0.05)
    kept = random.random(len(X)) < stays
    assert has_outcome[kept].mean() < 0.6 * TRUTH.mean()
    return training_on(X.take(kept), has_outcome[kept], 1 / stays[kept])


@each_model
def test_weights_undo_loss_that_depends_on_age(name, weighted):
    learner = restore(fit(weighted, model_ids=[name])[name])
    for X in (NEW, CASES["all but age"]):
        risks = learner.risks(X)
        assert risks.mean() == pytest.approx(TRUTH.mean(), rel=0.07)
        for third in np.array_split(np.argsort(NEW.values[:, 0]), 3):
            assert risks[third].mean() == pytest.approx(TRUTH[third].mean(), rel=0.1, abs=0.015)


def test_weighted_evidence_equals_scikit_learns(weighted):
    ages, is_case = weighted.values[:, :1], weighted.has_outcome
    expected = GaussianNB(priors=[0.5, 0.5], var_smoothing=0).fit(ages, is_case, weighted.weights)
    found = learn_evidence(ages[:, 0], is_case, 0, 1, weighted.weights).of(ages[:, 0])
    np.testing.assert_allclose(found, np.diff(expected.predict_joint_log_proba(ages))[:, 0])


def test_a_weight_acts_on_the_joint_moments_as_repeating_the_person_does(weighted):
    few = weighted.head(1000)
    times, values = 1 + 2 * (few.values[:, 0] > 0), few.values.copy()
    values[::3, 2] = np.nan
    found = fit_joint_gaussian(values, few.has_outcome, 1, times * 1.0)
    expected = fit_joint_gaussian(values.repeat(times, axis=0), few.has_outcome.repeat(times))
    np.testing.assert_allclose(found.means, expected.means, atol=0.003)
    np.testing.assert_allclose(found.covariance, expected.covariance, atol=0.02)
