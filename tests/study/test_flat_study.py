"""Flat tables of any outcome, from file to risks, against the model that made them."""

import json

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from phenorisk.learning.knots import round_knots
from scipy.special import expit
from support.follow_up import leaving
from support.project import SHARED, Project, needs_shared

DESIGNS = ("standard_gbm", "standard_lr")
HORIZON, DEATH_RATE = 2.5, 0.1
TIMED = f"outcomes: [Relapse], id: code, time: years, horizon: {HORIZON}, competing: 2"


def followed(size, seed):
    """Constant hazards, so the true risk is known. It is lowest at a sodium of 140."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "code": [f"SECRET-{seed}-{each}" for each in range(size)],
            "age": random.integers(30, 85, size),
            "sex": random.choice(["M", "F"], size),
            "sodium": random.normal(140, 5, size).round(1),
            "stage": ["rarest"] * 3 + [*random.choice(["early", "late"], size - 3)],
            "surgeon": random.choice(["Aaa", "Bbb"], size),
            "clinic": random.choice(["north", "south"], size),
        }
    )
    rate = 0.04 * np.exp(abs(frame.sodium - 140) / 5 + 0.7 * (frame.stage == "late"))
    times = random.exponential(1 / np.array([[0.25] * size, rate, [DEATH_RATE] * size]))
    frame["years"], frame["Relapse"] = times.min(axis=0), times.argmin(axis=0).astype(float)
    frame.loc[size - 200 :, ["years", "Relapse"]] = np.nan
    both = rate + DEATH_RATE
    return frame, (rate / both * (1 - np.exp(-both * HORIZON))).set_axis(frame.code)


def copied():
    """Noise, in which each row comes four times, and some heights are impossible."""
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.integers(0, 99, (200, 4)), columns=list("abcd"))
    frame["height"] = [0] * 10 + [*random.integers(150, 190, 190)]
    frame["diabetes"] = random.integers(0, 2, 200)
    return pd.concat([frame] * 4)


def leaky():
    random = np.random.default_rng(2)
    frame = pd.DataFrame({"x": random.normal(size=400), "days": random.uniform(0, 100, 400)})
    has_outcome = random.random(400) < expit(frame.x)
    frame["Result"] = np.where(has_outcome, "Positive", "Negative")
    frame["bill"] = 3 * has_outcome + random.normal(size=400)
    frame["late"] = random.random(400) < 0.2
    return frame


def project_on(folder, entries, **settings):
    (folder / "list.yml").write_text("databases:\n" + "".join(f"  {each}\n" for each in entries))
    return Project(folder / "project", cdm=folder / "list.yml", **settings)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flat")
    for name, frame in (("a", followed(6000, 0)[0]), ("b", copied()), ("c", leaky())):
        frame.to_csv(folder / f"{name}.csv", index=False)
    leaving().to_csv(folder / "d.csv", index=False)
    entries = [
        "leaving: {table: d.csv, outcomes: [ill], time: t, horizon: 5}",
        f"trial: {{table: a.csv, {TIMED}, site: clinic}}",
        "screening: {table: b.csv}",
        "leaky: {table: c.csv, outcomes: [Result], exclude: [late]}",
        "short: {table: c.csv, outcomes: [late], time: days, horizon: 200, predictors: [x]}",
    ]
    project = project_on(folder, entries)
    project.write_seed("screening/screening_designs.csv", "design_id,algorithm\ngbm,gbm\n")
    project.log = project.build()
    return project


@pytest.mark.slow
def test_each_outcome_has_the_standard_designs_and_is_validated_at_the_other_site(project):
    sites = ("trial_north", "trial_south")
    assert project.rows(
        "select database_id, task_id, design_id from model_performance where status = 'ok'"
    ) == [
        (*task, design)
        for task in (
            ("leaky", "result"),
            ("leaving", "ill"),
            *((site, "relapse") for site in sites),
        )
        for design in DESIGNS
    ]
    assert project.rows(
        "select development_database_id, database_id, count(*) from external_validation "
        "where auroc > 0.65 group by all order by all"
    ) == [(*sites, 2), (*sites[::-1], 2)]


@pytest.mark.slow
def test_rows_with_no_outcome_get_their_true_risk_despite_censoring_and_deaths(project):
    frame, truth = followed(6000, 0)
    risks = project.frame("from predictions where sample = 'unlabelled'")
    for _, own in risks.groupby("design_id"):
        assert sorted(own.person_source_value) == sorted(frame.code[-200:])
        errors = own.risk.to_numpy() - truth[own.person_source_value].to_numpy()
        assert abs(errors.mean()) < 0.025
        assert abs(errors).mean() < 0.06
    summary = project.frame("from task_summary where task_id = 'relapse'")
    in_window = frame[frame.years <= HORIZON].Relapse.value_counts()
    assert summary[["n_people", "n_people_censored", "n_outcomes", "n_people_died"]].sum().tolist() == [
        5800, in_window[0], in_window[1], in_window[2],
    ]  # fmt: skip
    assert summary.aalen_johansen_risk.mean() == pytest.approx(truth.mean(), abs=0.02)


@pytest.mark.slow
def test_a_column_that_goes_with_leaving_is_not_taken_for_a_risk(project):
    frame = leaving().rename_axis("row").reset_index().eval("person_id = row + 1")
    rows = project.frame("from predictions where task_id = 'ill'").merge(frame, on="person_id")
    risks = rows.groupby(["stage", "design_id", rows.year == 8]).risk.mean()
    for stage, rate in (("early", 0.04), ("late", 0.15)):
        assert risks[stage].tolist() == pytest.approx([1 - np.exp(-5 * rate)] * 4, abs=0.06)
    left_out = project.frame("from labels where task_id = 'ill' and is_left_out").person_id
    assert set(left_out) == set(frame.person_id[frame.year == 8])


@pytest.mark.slow
def test_a_horizon_that_is_too_long_is_answered_in_the_tables_unit(project):
    [(status,)] = project.rows("select status from task_summary where database_id = 'short'")
    assert "up to 90.0, in the unit of the time column" in status


@pytest.mark.slow
def test_copies_share_a_fold_and_impossible_values_are_unknown(project):
    assert project.rows(
        "select count(distinct ((person_id - 1) % 200, is_test, refit_fold)) from screening_labels"
    ) == [(200,)]
    assert project.rows(
        "select check_id, n_rows from data_checks where database_id = 'screening' order by all"
    ) == [("impossible_values", 40), ("repeated_rows", 600)]
    assert project.rows("select count(*) from int_features where feature_id = 'height'") == [(760,)]


@pytest.mark.slow
def test_a_giveaway_is_named_and_no_id_or_rare_level_is_shared(project):
    warning = "predict result suspiciously well alone: bill."
    assert warning in project.log
    assert "identify people: surgeon" in project.log
    shared = [each.read_text() for each in project.output.glob("models/**/*.json")]
    shared += [
        str(pq.read_table(each).to_pydict()) for each in project.output.glob("results/*.parquet")
    ]
    shared.append(report := (project.output / "report.html").read_text())
    assert warning in report
    assert '"stage":["early","late"]' in report
    for word in ("SECRET-", "rarest", "surgeon:"):
        assert not any(word in each for each in (*shared, project.log))


@pytest.mark.slow
def test_a_saved_model_gives_another_table_the_risks_that_its_file_states(project, tmp_path):
    path = project.output / "models/trial_north/relapse/standard_lr.json"
    frame = followed(600, 5)[0].drop(columns="stage")
    frame["sodium"] = np.arange(600)  # On their own, such values would pass for ids.
    frame.to_csv(tmp_path / "new.csv", index=False)
    other = project_on(tmp_path, [f"new: {{table: new.csv, {TIMED}}}"], models=path)
    assert "not here, and take them as unknown: stage:" in other.build()
    model = json.loads(path.read_text())["model"]
    log_odds = pd.Series(model["intercept"], frame.index)
    for term in model["predictors"]:
        name, _, part = term["predictor_id"].partition(":")
        if name in model["scales"]:
            mean, sd, *bounds = model["scales"][name]
            values, (side, _, knot) = frame[name].clip(*bounds), part.partition(" ")
            beyond = (values - float(knot or mean)) * (-1 if side == "below" else 1)
            log_odds += term["coefficient"] * (beyond.clip(0) if knot else beyond) / sd
        elif name in frame:
            log_odds += term["coefficient"] * (frame[name].str.lower() == part)
    risks = dict(other.rows("select person_source_value, risk from predictions"))
    assert [risks[each] for each in frame.code] == pytest.approx(expit(log_odds).tolist())
    assert other.rows("select status, n_people from external_validation") == [("ok", 400)]


@pytest.mark.slow
def test_wrong_units_tiny_sites_and_other_horizons_stop_the_build(project, tmp_path):
    (tmp_path / "t.csv").write_text("diabetes,relapse,t,age,hdl\n1,1,2,4,1.2\n0,0,3,9,1.5\n")
    entries = [
        "screening: {table: t.csv}",
        "other: {table: t.csv, outcomes: [relapse], time: t, horizon: 30, site: age}",
    ]
    stopped = project_on(tmp_path, entries, models=project.output / "models/trial_north")
    log = stopped.build("int_flat_problems", fails=True)
    for cause in (
        "column hdl: most values are impossible for HDL (mg/dL)",
        "column age: most values are under screening_min_age",
        "a site has fewer than 5 rows",
        "the saved models have another horizon (2.5)",
    ):
        assert cause in log


@needs_shared
@pytest.mark.slow
def test_public_tables_unedited_do_as_well_as_their_published_models(tmp_path):
    """Those have AUROCs of 0.82 in GUSTO-I and 0.79 in SUPPORT2."""
    later = "hospdead, slos, charges, totcst, totmcst, avtisst, dnr, dnrday, sfdm2"
    entries = [
        f"gusto: {{table: {SHARED}/data/gusto/gusto.csv.gz, outcomes: [day30], "
        "exclude: [tpa, grpl, grps, regl]}",
        f"support: {{table: {SHARED}/data/support2/support2.csv.gz, id: sno, outcomes: [death], "
        f"time: d.time, horizon: 180, exclude: [{later}, surv2m, surv6m, prg2m, prg6m]}}",
    ]
    project = project_on(tmp_path, entries)
    project.build("model_performance")
    aurocs = project.frame("from model_performance").groupby("database_id").auroc
    assert aurocs.min().gusto > 0.82
    assert aurocs.min().support > 0.79


def test_knots_are_round_and_have_many_people_on_each_side():
    values = np.random.default_rng(0).normal(140.37, 20, 1000)
    assert round_knots(np.arange(1000) + 17.3, 5) == [100, 400, 700, 900]
    assert round_knots(values[:50], 5) == []
    assert round_knots(np.append(np.zeros(990), values[:10]), 5) == []
