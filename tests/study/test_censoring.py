"""Risks and their figures where people leave early or die, against a planted truth."""

import re

import numpy as np
import pandas as pd
import pytest
from phenorisk.evaluation.figures import paired_differences
from phenorisk.evaluation.predicted import Predicted
from phenorisk.numerics.metrics import summarise
from scipy.special import expit, logit
from sklearn.metrics import roc_auc_score
from support.follow_up import HORIZON, OUTCOME, aalen_johansen, simulated, write_people
from support.project import Project

pytestmark = pytest.mark.slow

HEADER = "task_id,target_id,outcome_id,risk_start_day,risk_end_day,target_source,outcome_source\n"
DESIGNS = ("age_sex_lr", "constrained_lr", "constrained_gbm", "all_codes_lr")


def study(folder, people, horizons, targets=900):
    project = Project(folder / "project", cdm=write_people(people, folder / "cdm", targets))
    project.set_vars(parts="[study]")
    rows = (f"{name},{at},{OUTCOME},1,{days},database,database\n" for name, at, days in horizons)
    project.write_seed("study/tasks.csv", HEADER + "".join(rows))
    return project


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    people = simulated(80_000, 0)
    horizons = [("t", 900, HORIZON), ("too_long", 900, 2000)]
    project = study(tmp_path_factory.mktemp("loss"), people, horizons)
    project.build()
    project.people = people
    return project


def test_predicted_risk_is_near_the_truth_overall_and_in_each_age_group(built):
    rows = built.frame("from predictions").merge(built.people)
    assert set(rows.design_id) == set(DESIGNS)
    assert (
        len(rows)
        == 4 * built.rows("select count(*) from labels where is_test and task_id = 't'")[0][0]
    )
    for _, own in rows.groupby("design_id"):
        assert own.risk.mean() == pytest.approx(own.truth.mean(), rel=0.05)
        means = own.groupby(own.age // 10)[["risk", "truth"]].mean()
        assert means.risk.tolist() == pytest.approx(means.truth.tolist(), rel=0.1)


def test_the_figures_are_those_that_full_follow_up_would_give(built):
    rows = built.frame("from predictions where design_id = 'constrained_lr'").merge(built.people)
    here = "design_id = 'constrained_lr' and subgroup = 'all'"
    found = built.frame(f"from model_metrics where {here} and sample = 'test'").set_index("metric")
    whole = summarise(*[rows.risk.to_numpy()] * 2, rows.has_outcome.to_numpy())
    for name in ("auroc", "brier", "scaled_brier", "observed_risk", "calibration_slope", "auprc"):
        assert found.lower[name] < whole[name].value < found.upper[name], name
    [step] = built.frame(f"from model_thresholds where {here} and threshold = 0.2").itertuples()
    is_positive = rows.risk >= 0.2
    gains = is_positive * np.where(rows.has_outcome, 1, -0.25)
    assert step.net_benefit_lower < gains.mean() < step.net_benefit_upper
    assert step.ppv_lower < rows.has_outcome[is_positive].mean() < step.ppv_upper
    assert step.sensitivity_lower < is_positive[rows.has_outcome].mean() < step.sensitivity_upper
    bins = built.frame(f"from model_calibration where {here}")
    assert bins.observed_risk.tolist() == pytest.approx(bins.mean_risk.tolist(), abs=0.04)


def test_weights_give_each_stratums_aalen_johansen_estimate(built):
    rows = built.frame("""
        from labels
        join (select task_id, person_id, sex, score, age from int_scored_outcomes) using (task_id, person_id)
        join int_censoring_strata using (task_id, is_test, sex, score, age)
        where task_id = 't' and is_test
    """)
    assert (rows.is_censored == (rows.weight == 0)).all()
    assert rows.stratum.nunique() > 100
    for _, own in list(rows.groupby("stratum"))[::10]:
        expected = aalen_johansen(own.days_at_risk, own.has_outcome, own.is_censored)
        assert (own.weight * own.has_outcome).mean() == pytest.approx(expected)


def test_a_horizon_that_no_one_reaches_gets_a_status_and_one_that_works(built, tmp_path):
    [(status,)] = built.rows("select distinct status from model_performance where task_id != 't'")
    [days] = map(int, re.findall(r"\d+", status))
    assert (status.startswith("too few people are observed"), days) == (True, 1450)
    again = study(tmp_path, built.people, [("t", 900, days)])
    again.build("int_task_statuses")
    assert again.rows("select status from int_task_statuses") == [("ok",)]


def test_no_fit_sees_the_test_set_and_non_case_counts_the_lost_as_healthy(built, tmp_path):
    others = built.frame("from labels where task_id = 't' and is_test and not has_outcome")
    people = built.people.copy()
    people.loc[others.person_id[::2], ["last_day", "outcome_day", "death_day"]] = (5, None, None)
    project = study(tmp_path, people, [("t", 900, HORIZON)])
    project.build("labels")
    weights = "select person_id, weight from labels where task_id = 't' and not is_test order by 1"
    assert project.rows(weights) == built.rows(weights)

    project.set_vars(lost_to_follow_up="non_case")
    project.build("model_performance")
    rows = project.frame(
        "from predictions join labels using (person_id) where design_id = 'constrained_lr'"
    )
    assert set(rows.weight) == {1}
    assert rows.risk.mean() == pytest.approx(rows.has_outcome.mean(), rel=0.02)
    assert project.rows(
        "select auroc from model_performance where design_id = 'constrained_lr'"
    ) == [(pytest.approx(roc_auc_score(rows.has_outcome, rows.risk)),)]


def test_ages_at_which_everyone_leaves_are_left_out_and_named(tmp_path):
    """Their cases alone would remain, and the model would learn that they all fall ill."""
    people = simulated(20_000, 1).query("age < 65")
    people.loc[people.age >= 60, ["last_day", "death_day"]] = (400, None)
    project = study(tmp_path, people, [("t", 900, HORIZON)])
    project.build("task_summary", "model_metrics")
    oldest = project.frame("from predictions").merge(people).query("age >= 60")
    assert (oldest.groupby("design_id").risk.mean() < 1.25 * oldest.truth.mean()).all()
    assert oldest.is_outside_fitted_ages.all()
    ratios = "select value from model_metrics where metric = 'observed_over_expected' and subgroup = 'all'"
    assert project.frame(ratios).value.between(0.9, 1.1).all()
    assert "no one is observed" in project.rows("select caution from task_summary")[0][0]


@pytest.mark.parametrize("n_staying", [0, 800])
def test_a_code_whose_holders_leave_early_is_not_taken_for_a_risk(n_staying, tmp_path):
    """Few people leave in all, so the weights in `labels` know only age and sex."""
    people = simulated(30_000, 4, loss=0.05).query("not has_asthma").copy()
    holders = people.index[::8]
    people.loc[holders, "has_asthma"] = True
    leavers = people.loc[holders[n_staying:]].query("last_day > 700").index
    people.loc[leavers, ["last_day", "death_day"]] = (700, None)
    project = study(tmp_path, people, [("t", 900, HORIZON)])
    project.build("model_performance")
    rows = project.frame("from predictions").merge(people).query("has_asthma")
    seen = project.frame("from labels where not is_test").set_index("person_id")
    seen = seen[seen.index.isin(holders)].reset_index()
    own_risk = aalen_johansen(seen.days_at_risk, seen.has_outcome, seen.is_censored)
    risks = rows.groupby("design_id").risk.mean()[["constrained_lr", "all_codes_lr"]]
    assert risks.tolist() == pytest.approx(
        [own_risk if n_staying else rows.truth.mean()] * 2, rel=0.1
    )
    cautions = project.frame("from model_performance").caution.fillna("")
    assert cautions.str.contains("Predictors are left out").any() == (n_staying == 0)


def test_with_a_whole_sex_unobserved_there_is_no_model(tmp_path):
    people = simulated(8000, 5)
    people.loc[~people.is_female & (people.last_day > 500), ["last_day", "death_day"]] = (500, None)
    project = study(tmp_path, people, [("t", 900, HORIZON)])
    project.build("int_task_statuses")
    assert project.rows("select longest_horizon_days from int_task_statuses") == [(490,)]


def figures(people, weights):
    """Of a fixed model that is not quite right, and of its gain over age alone."""
    risks = expit(0.8 * logit(people.truth.to_numpy()) + 0.1)
    model = Predicted(risks, risks, people.has_outcome.to_numpy(), weights)
    found = summarise(risks, risks, model.has_outcome, model.sampling)
    pair = {"model": model, "age": model.with_risks(people.age.to_numpy() / 100)}
    [gap] = paired_differences(pair, 1)["model"]
    return {name: (each.value, each.lower, each.upper) for name, each in found.items()} | {
        "difference": (gap["difference"], gap["lower"], gap["upper"])
    }


def test_intervals_cover_the_truth_about_95_times_in_100(tmp_path):
    """On whole populations, as in external validation. A test set's share of cases is not random."""
    people = simulated(400 * 1500, 2)
    project = study(
        tmp_path,
        people,
        [(f"t{each}", 1000 + each, HORIZON) for each in range(400)],
        targets=1000 + people.person_id % 400,
    )
    project.build("labels")
    seen = project.frame("from labels").merge(people[["person_id", "truth", "age"]])
    truth = figures(simulated(2_000_000, 3), None)
    samples = [figures(own, own.weight.to_numpy()) for _, own in seen.groupby("task_id")]
    coverage = pd.Series(
        {
            name: np.mean([each[name][1] <= value <= each[name][2] for each in samples])
            for name, (value, lower, _) in truth.items()
            if lower is not None
        }
    )
    assert coverage.drop(["e_avg", "e_90", "e_max"]).between(0.91, 0.985).all()
    assert coverage.min() > 0.9
