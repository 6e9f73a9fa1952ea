import numpy as np
import pytest
import statsmodels.api as sm
from phenorisk.evaluation.figures import assess, paired_differences
from phenorisk.evaluation.predicted import Predicted
from phenorisk.numerics.metrics import METRICS, precision_recall, summarise
from phenorisk.numerics.roc import Roc
from phenorisk.numerics.weighting import Sampling
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.metrics import average_precision_score, brier_score_loss, d2_brier_score, roc_auc_score
from statsmodels.stats.proportion import proportion_confint


@pytest.fixture(params=[1, 9], ids=["tied", "distinct"])
def sample(request):
    random = np.random.default_rng(0)
    log_odds = random.normal(-1.5, 1.2, 3000).round(request.param)
    return expit(log_odds), random.random(3000) < expit(0.3 + 0.7 * log_odds)


def triple(estimate):
    return [estimate.value, estimate.lower, estimate.upper]


def test_scores_agree_with_scikit_learn(sample):
    risks, has_outcome = sample
    found = summarise(risks, risks, has_outcome)
    assert found["average_precision"].value == pytest.approx(
        average_precision_score(has_outcome, risks)
    )
    assert found["brier"].value == pytest.approx(brier_score_loss(has_outcome, risks))
    assert found["scaled_brier"].value == pytest.approx(d2_brier_score(has_outcome, risks))
    assert triple(found["observed_risk"])[1:] == pytest.approx(
        proportion_confint(has_outcome.sum(), 3000, method="wilson")
    )
    assert found["risk_median_of_cases"].value == np.median(risks[has_outcome])


def test_calibration_agrees_with_statsmodels(sample):
    risks, has_outcome = sample
    found, outcomes = summarise(risks, risks, has_outcome), has_outcome.astype(float)
    offset = sm.GLM(outcomes, np.ones(3000), sm.families.Binomial(), offset=logit(risks)).fit()
    line = sm.Logit(outcomes, sm.add_constant(logit(risks))).fit(disp=0)
    for name, fit, at in (("in_the_large", offset, 0), ("intercept", line, 0), ("slope", line, 1)):
        assert triple(found[f"calibration_{name}"]) == pytest.approx(
            [fit.params[at], *fit.conf_int()[at]], abs=1e-5
        )
    distances = np.abs(sm.nonparametric.lowess(outcomes, risks, it=0, return_sorted=False) - risks)
    assert found["e_avg"].value == pytest.approx(distances.mean(), abs=0.001)
    assert found["e_90"].value == pytest.approx(np.quantile(distances, 0.9), abs=0.002)
    assert found["e_max"].value == pytest.approx(distances.max(), abs=0.01)


def test_a_useless_model_that_predicts_too_much_has_a_scaled_brier_score_under_0():
    risks, has_outcome = np.full(1000, 0.5), np.arange(1000) < 10
    found = summarise(risks, risks, has_outcome)
    assert found["scaled_brier"].value == pytest.approx(1 - 0.25 / (0.01 * 0.99))
    assert found["observed_over_expected"].value == pytest.approx(0.02)


def test_a_weight_counts_as_that_many_people_but_widens_the_intervals(sample):
    risks, has_outcome = sample
    copies = np.random.default_rng(0).permutation(np.repeat([0, 1, 3], [1200, 1200, 600]))
    weighted = summarise(risks, risks, has_outcome, Sampling(copies.astype(float)))
    copied = summarise(*(np.repeat(each, copies) for each in (risks, risks, has_outcome)))
    for name in set(METRICS) - {"mean_risk", "observed_over_expected"}:
        slack = 0.01 if name.startswith("risk_") else 1e-7
        assert weighted[name].value == pytest.approx(copied[name].value, abs=slack), name
        if copied[name].lower is not None and not name.startswith("e_"):
            assert weighted[name].lower < copied[name].lower, name


def test_four_copies_of_each_person_narrow_no_interval(sample):
    once = summarise(sample[0], *sample)
    risks, has_outcome, persons = (np.repeat(each, 4) for each in (*sample, np.arange(3000)))
    copied = summarise(risks, risks, has_outcome, Sampling(np.ones(12_000), persons))
    for name, figure in once.items():
        if figure.lower is not None:
            width = copied[name].upper - copied[name].lower
            assert width == pytest.approx(figure.upper - figure.lower, rel=0.01), name


def test_with_only_cases_left_there_is_no_observed_risk():
    risks, has_outcome = np.full(10, 0.1), np.arange(10) < 2
    found = summarise(risks, risks, has_outcome, Sampling(5.0 * has_outcome))
    assert found["observed_risk"] == "no non-case is observed to the end of the window"


def test_the_decile_line_by_hand():
    risks = np.repeat(np.arange(1, 11) / 25, 50)
    has_outcome = np.concatenate([np.arange(50) < 4 * group + 5 for group in range(1, 11)])
    found = summarise(risks, risks, has_outcome)
    assert (found["decile_intercept"].value, found["decile_slope"].value) == pytest.approx((0.1, 2))


def test_the_precision_recall_area_by_hand():
    """A case, then a tie of a case and a non-case: precision is 1, then (1 + x) / (1 + 2x)."""
    area, average = precision_recall(
        Roc.of(np.array([3.0, 2, 2, 1]), np.array([True, True, False, False]))
    )
    assert (area, average) == pytest.approx(((1 + 0.5 + np.log(3) / 4) / 2, (1 + 2 / 3) / 2))


def test_intervals_cover_the_truth_about_as_often_as_they_should():
    def drawn(seed, size):
        random = np.random.default_rng(seed)
        log_odds = random.normal(-1.5, 1, size)
        return summarise(expit(log_odds), log_odds, random.random(size) < expit(0.4 + log_odds))

    truth, samples = drawn(0, 300_000), [drawn(seed, 800) for seed in range(1, 101)]
    for name in (
        "auprc",
        "average_precision",
        "brier",
        "scaled_brier",
        "mean_risk",
        "e_avg",
        "e_90",
        "e_max",
    ):
        assert (
            np.mean([each[name].lower <= truth[name].value <= each[name].upper for each in samples])
            >= 0.87
        ), name


def test_constant_predictions_give_a_half_one_bin_and_no_slope():
    has_outcome, risks = np.arange(100) < 20, np.full(100, 0.3)
    found = summarise(risks, risks, has_outcome)
    assert [
        found[name].value for name in ("auroc", "auprc", "average_precision", "e_avg", "e_max")
    ] == pytest.approx([0.5, 0.2, 0.2, 0.1, 0.1])
    assert found["calibration_in_the_large"].value == pytest.approx(logit(0.2) - logit(0.3))
    assert found["calibration_slope"] == found["decile_slope"] == "the risks hardly vary"
    [only] = assess(Predicted(risks, risks, has_outcome), 5, {})["calibration"]
    assert (only["n_people_other"], only["mean_risk"]) == pytest.approx((80, 0.3))


def test_with_no_cases_a_figure_is_a_reason():
    risks = np.linspace(0.1, 0.2, 50)
    found = summarise(risks, risks, risks > 1)
    assert {name for name in METRICS if found[name] != "no cases"} == {
        "brier",
        "mean_risk",
        "observed_risk",
    }
    assert (
        summarise(risks, risks, risks > 0.15)["calibration_slope"]
        == "the risks split cases from non-cases"
    )


def test_a_paired_difference_matches_every_pair(sample):
    first, has_outcome = (each[:400] for each in sample)
    second = (first + np.random.default_rng(1).normal(0, 0.2, 400)).round(1)
    wins = [
        (np.sign(each[has_outcome, None] - each[~has_outcome]) + 1) / 2 for each in (first, second)
    ]
    covariance = sum(
        np.cov([each.mean(axis) for each in wins]) / wins[0].shape[1 - axis] for axis in (0, 1)
    )
    error = np.sqrt(covariance[0, 0] + covariance[1, 1] - 2 * covariance[0, 1])
    gap = roc_auc_score(has_outcome, first) - roc_auc_score(has_outcome, second)

    scores = {"a": first, "b": second, "c": first}
    predicted = {name: Predicted(each, each, has_outcome) for name, each in scores.items()}
    against_second, against_itself = paired_differences(predicted, 5)["a"]

    assert (against_second["difference"], against_second["lower"]) == pytest.approx(
        (gap, gap - 1.959964 * error)
    )
    assert against_second["p_value"] == pytest.approx(2 * norm.sf(abs(gap) / error))
    assert (against_itself["difference"], against_itself["p_value"]) == (0, 1)
