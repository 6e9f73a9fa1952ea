"""Real people with loss to follow-up and competing death, against published and textbook figures."""

import numpy as np
import pandas as pd
import pytest
from phenorisk.evaluation.figures import assess
from phenorisk.evaluation.predicted import Predicted
from support.follow_up import OUTCOME, aalen_johansen, write_people
from support.project import SHARED, Project, needs_shared

pytestmark = [pytest.mark.slow, needs_shared]

HEADER = "task_id,target_id,outcome_id,risk_start_day,risk_end_day,target_source,outcome_source\n"
BREAST = SHARED / "data/breast_cancer"
NAFLD_OUTCOMES = {"death": 111, "diabetes": 101, "stroke": 102, "heart_failure": 103}


def test_ten_year_risks_on_nafld_are_near_aalen_johansens(tmp_path):
    folder = SHARED / "data/nafld"
    project = Project(tmp_path, cdm=folder, vocabulary=SHARED / "data/vocabulary")
    project.set_vars(parts="[study]")
    rows = (f"{name},100,{at},1,3650,database,database\n" for name, at in NAFLD_OUTCOMES.items())
    project.write_seed("study/tasks.csv", HEADER + "".join(rows))
    project.build("predictions", "task_summary")
    for task_id, cohort_id in NAFLD_OUTCOMES.items():
        people = (
            project.frame(f"""
            select person_id, outcome_day, death_day, observation_period_end_date::date - index_date as last_day
            from labels
            join '{folder}/observation_period.parquet' using (person_id)
            left join (
                select subject_id as person_id, min(cohort_start_date)::date - date '2005-07-01' as outcome_day
                from '{folder}/cohort.parquet' where cohort_definition_id = {cohort_id} group by all
            ) using (person_id)
            left join (
                select person_id, death_date::date - date '2005-07-01' as death_day from '{folder}/death.parquet'
            ) using (person_id)
            where task_id = '{task_id}'
        """)
            .set_index("person_id")
            .astype(float)
        )
        days = people.min(axis=1).clip(upper=3650)
        has_outcome = people.outcome_day == days
        ends = pd.concat([days, has_outcome, ~has_outcome & (people.death_day != days)], axis=1)
        expected = aalen_johansen(*(ends[each] for each in ends))
        here = f"where task_id = '{task_id}'"
        risks = dict(
            project.rows(f"select design_id, avg(risk) from predictions {here} group by all")
        )
        assert list(risks.values()) == pytest.approx([expected] * 4, rel=0.1)
        assert project.rows(f"select aalen_johansen_risk from task_summary {here}") == [
            (pytest.approx(expected),)
        ]
        # People with hypertension came later, and so are followed for less long.
        ill = project.frame(f"""
            from predictions join code_features using (snapshot_id)
            {here} and concept_id = 320128 and design_id = 'constrained_lr'
        """)
        holders = project.frame(
            "select person_id from snapshots join code_features using (snapshot_id) where concept_id = 320128"
        )
        own = ends[ends.index.isin(holders.person_id)]
        assert ill.risk.mean() == pytest.approx(
            aalen_johansen(*(own[each] for each in own)), rel=0.12
        )


def hazard_steps(times, is_event, log_hazards):
    """Breslow's, at each of the times."""
    at_risk = (times[:, None] <= times) @ np.exp(log_hazards)
    return is_event / at_risk


def mclernon():
    def log_hazard(size, nodes, grade):
        nodes = np.minimum(nodes, 19)
        cubes = [np.maximum(nodes - knot, 0) ** 3 for knot in (0, 1, 9)]
        spline = (cubes[0] - cubes[1] * 9 / 8 + cubes[2] / 8) / 81
        sizes = np.take([0, 0.34184, 0.57355], size)
        return np.asarray(sizes + 0.30397 * nodes - 0.81117 * spline + 0.36171 * (grade == 3))

    old, new = (pd.read_csv(BREAST / f"{name}.csv") for name in ("rotterdam", "gbsg"))
    times = np.where((old.recur == 0) & (old.death == 1), old.dtime, old.rtime)
    is_event = (old.recur | old.death).to_numpy() * (times <= 5 * 365.25)
    sizes = old["size"].map({"<=20": 0, "20-50": 1, ">50": 2})
    baseline = hazard_steps(times, is_event, log_hazard(sizes, old.nodes, old.grade)).sum()
    own = log_hazard(np.digitize(new["size"], [21, 51]), new.nodes, new.grade)
    return new.assign(
        risk=-np.expm1(-baseline * np.exp(own)), last_day=new.rfstime, event=new.status
    )


def van_geloven():
    def log_hazards(rows):
        values = [
            rows.age,
            rows["size"],
            rows.ncat == "positive",
            ~rows.hr_status.str.contains("+", regex=False),
        ]
        causes = [[0.0153, 0.2510, 0.5090, 0.6433], [0.1118, 0.2361, 0.1860, 0.2396]]
        return causes @ np.array(values, float)

    old = pd.read_csv(BREAST / "competing_development.csv").sort_values("time")
    new = pd.read_csv(BREAST / "competing_validation.csv")
    recurrence, death = (
        np.outer(
            np.exp(log_hazards(new)[cause]),
            hazard_steps(
                old.time.to_numpy(),
                ((old.status_num == cause + 1) & (old.time <= 5)).to_numpy(),
                log_hazards(old)[cause],
            ),
        )
        for cause in (0, 1)
    )
    event_free = np.exp(recurrence + death - (recurrence + death).cumsum(axis=1))
    return new.assign(
        risk=(event_free * recurrence).sum(axis=1),
        last_day=np.ceil(new.time * 365.25),
        event=new.status_num,
    )


@pytest.fixture(scope="module")
def assessed(tmp_path_factory):
    """Each cohort as a database, so that the weights are the product's own."""
    folder, cohorts = (
        tmp_path_factory.mktemp("breast"),
        {"gbsg": mclernon(), "flemish": van_geloven()},
    )
    for name, rows in cohorts.items():
        people = rows.assign(
            person_id=rows.index,
            age=rows.age.astype(int),
            is_female=True,
            has_asthma=False,
            outcome_day=rows.last_day.where(rows.event == 1),
            death_day=rows.last_day.where(rows.event == 2),
        )
        write_people(people, folder / name)
    (folder / "both.yml").write_text("databases: {gbsg: gbsg, flemish: flemish}")
    project = Project(folder / "project", cdm=folder / "both.yml")
    project.write_seed("study/tasks.csv", f"{HEADER}t,900,{OUTCOME},1,1826,database,database")
    project.set_vars(parts="[study]")
    project.build("labels")
    found = {}
    for name, rows in cohorts.items():
        labels = project.frame(f"from labels where database_id = '{name}' order by person_id")
        risks = rows.risk.to_numpy()[labels.person_id]
        predicted = Predicted(risks, risks, labels.has_outcome.to_numpy(), labels.weight.to_numpy())
        tables = assess(predicted, 1, {})
        [step] = (each for each in tables["thresholds"] if each["threshold"] == 0.23)
        found[name] = {
            each["metric"] + ending: each[part]
            for each in tables["metrics"]
            for ending, part in (("", "value"), ("_lower", "lower"), ("_upper", "upper"))
        } | {"net_benefit": (step["n_cases_found"] - step["n_false_alarms"] * 23 / 77) / len(risks)}
    return found


PUBLISHED = {
    "gbsg": {
        "auroc": 0.68, "auroc_lower": 0.62, "auroc_upper": 0.73, "brier": 0.22, "scaled_brier": 0.10,
        "observed_over_expected": 1.0174, "net_benefit": 0.3615,
    },
    "flemish": {
        "auroc": 0.71, "auroc_lower": 0.66, "auroc_upper": 0.77, "brier": 0.09, "scaled_brier": 0.06,
        "observed_over_expected": 0.81, "observed_risk": 0.10, "observed_risk_lower": 0.08,
        "observed_risk_upper": 0.12,
    },
}  # fmt: skip


@pytest.mark.parametrize("cohort", PUBLISHED)
def test_the_published_validation_is_reproduced(assessed, cohort):
    """Our weights depend on age, and the risk's interval is Wilson's, so a last digit can differ."""
    found = {name: assessed[cohort][name] for name in PUBLISHED[cohort]}
    assert found == pytest.approx(PUBLISHED[cohort], abs=0.006)
