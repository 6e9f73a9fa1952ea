"""Databases in which people leave early and die, with what is true of them."""

import numpy as np
import pandas as pd

from support.cdm import DAY_0, Cdm

HORIZON = 1095
ASTHMA, OUTCOME = 317009, 901


def simulated(size, seed, loss=0.7):
    """The young, men and the ill leave sooner, and the old die sooner. Hazards are per horizon."""
    random = np.random.default_rng(seed)
    people = pd.DataFrame({"age": random.integers(30, 90, size)})
    people["is_female"], people["has_asthma"] = random.random((2, size)) < [[0.5], [0.3]]
    older = (people.age - 60) / 15
    outcome = 0.2 * np.exp(0.4 * older + 0.8 * people.has_asthma)
    death = 0.15 * np.exp(0.9 * older)
    loss *= np.exp(-0.45 * older - 0.4 * people.is_female + 0.4 * people.has_asthma)
    people["truth"] = outcome / (outcome + death) * -np.expm1(-outcome - death)
    times = [random.exponential(HORIZON / each) for each in (outcome, death, loss)]
    outcome_day, death_day, loss_day = np.ceil(times)
    people["has_outcome"] = (times[0] < times[1]) & (outcome_day <= HORIZON)
    people["last_day"] = np.minimum(np.minimum(death_day, loss_day), 1500)
    people["outcome_day"] = np.where(times[0] < times[1], outcome_day, np.nan)
    people["death_day"] = np.where(death_day == people.last_day, death_day, np.nan)
    return people.rename_axis("person_id").reset_index()


def write_people(people, folder, targets=900):
    """Everyone enters their target on day 0. Outcomes after `last_day` are not recorded."""

    def dates(days):
        return pd.Timestamp(DAY_0) + pd.to_timedelta(days, "D")

    cdm = Cdm()
    cdm.concept(ASTHMA)
    cdm.write(folder)
    ids, seen = people.person_id, people[people.outcome_day <= people.last_day]
    died, ill = people.dropna(subset="death_day"), people[people.has_asthma]
    entries = [(targets, ids, 0), (OUTCOME, seen.person_id, seen.outcome_day)]
    tables = {
        "person": {
            "person_id": ids,
            "year_of_birth": DAY_0.year - people.age,
            "gender_concept_id": np.where(people.is_female, 8532, 8507),
        },
        "observation_period": {
            "person_id": ids,
            "observation_period_start_date": dates(-400),
            "observation_period_end_date": dates(people.last_day),
        },
        "death": {"person_id": died.person_id, "death_date": dates(died.death_day)},
        "condition_occurrence": {
            "person_id": ill.person_id,
            "condition_concept_id": ASTHMA,
            "condition_start_date": dates(-10),
        },
        "cohort": pd.concat(
            pd.DataFrame(
                {"cohort_definition_id": cohort, "subject_id": own, "cohort_start_date": dates(day)}
            )
            for cohort, own, day in entries
        ),
    }
    for name, columns in tables.items():
        pd.DataFrame(columns).to_parquet(folder / f"{name}.parquet", index=False)
    return folder


def aalen_johansen(days, has_outcome, is_censored):
    """The textbook estimate of the cumulative incidence by the last day."""
    risk, event_free, n_at_risk = 0, 1, len(days)
    rows = pd.DataFrame({"days": days, "outcome": has_outcome, "censored": is_censored})
    for _, left in rows.groupby("days"):
        risk += event_free * left.outcome.sum() / n_at_risk
        event_free *= 1 - (~left.censored).sum() / n_at_risk
        n_at_risk -= len(left)
    return risk


def untidy_cdm():
    """Everyone has an outpatient visit on day 0. The last record, but for a stray, is on day 300."""
    cdm = Cdm()
    people = {
        1: (8507, 900, -5),
        2: (45878463, 900, 10),
        3: (45880669, 100, 160),
        4: (8551, 100, 161),
        5: (8507, 2_900_000, None),
        6: (8507, 400, None),
    }
    for person_id, (gender, last_day, death_day) in people.items():
        cdm.person(person_id, gender=gender, periods=[(-900, last_day)])
        cdm.record("visit", person_id, 9202, 0, 0)
        if death_day:
            cdm.record("death", person_id, 0, death_day)
        if death_day and death_day <= last_day:
            cdm.own_cohort(902, person_id, death_day)
    for on in (300, 2_000_000):
        cdm.record("condition", 6, ASTHMA, on)
    return cdm


def leaving():
    """A flat table. The late stage leaves sooner, and no one of the last year reaches a horizon of 5."""
    random = np.random.default_rng(3)
    is_late, year = random.random(8000) < 0.5, random.integers(1, 9, 8000)
    event = random.exponential(1 / np.where(is_late, 0.15, 0.04))
    end = np.minimum(random.exponential(1 / np.where(is_late, 0.3, 0.02)), 3 + 99 * (year < 8))
    stage = np.where(is_late, "late", "early")
    return pd.DataFrame({"stage": stage, "year": year, "t": event.clip(0, end), "ill": event < end})
