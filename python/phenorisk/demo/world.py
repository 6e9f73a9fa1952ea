"""What the demo is made of. Every rate and effect is invented, and far above real life."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Trait:
    """A condition or drug. `course` says how it is recorded; a `class` only groups others."""

    concept_id: int
    label: str
    course: str
    prevalence: float
    age_slope: float
    parent_id: int | None

    @property
    def is_drug(self) -> bool:
        return self.course in ("drug", "new_drug", "treatment") or self.concept_id // 100_000 == 216


@dataclass(frozen=True)
class Site:
    """How one database differs from the others."""

    database_id: str
    mean_age: float
    sickness: float  # Added to the log odds of every trait.
    specific_code_share: float  # How often a trait is recorded by a descendant code.
    end_date_share: float
    lab_share: float
    other_codes: float  # Distinct codes per person that belong to no trait.
    is_held_out: bool = False


SITES = (
    Site("demo_claims", 50, -0.1, 0.8, 0.1, 0.3, 20),
    Site("demo_medicare", 72, -0.3, 0.6, 0.0, 0.2, 16),
    Site("demo_ehr", 58, 0.15, 0.3, 0.6, 0.8, 12, is_held_out=True),
)


def _rows(name: str) -> list[dict[str, str]]:
    text = (files("phenorisk.demo") / name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


TRAITS = {
    row["trait"]: Trait(
        int(row["concept_id"]),
        row["label"],
        row["course"],
        float(row["prevalence"]),
        float(row["age_slope"]),
        int(row["parent_id"]) if row["parent_id"] else None,
    )
    for row in _rows("traits.csv")
}

# Log odds by task and term. A term is `intercept`, `age` (per 15 years from 55), `female`, `glycaemia`,
# a trait
# that began by the index date, or a product of them.
EFFECTS: dict[str, dict[str, float]] = defaultdict(dict)
for _row in _rows("effects.csv"):
    EFFECTS[_row["task_id"]][_row["term"]] = float(_row["log_odds"])

# The sweep's outcomes: concept id, label and yearly rate.
ILLNESSES = [
    (int(row["concept_id"]), row["label"], float(row["yearly_rate"]))
    for row in _rows("illnesses.csv")
]
# From its onset, each of these doubles the rate of every illness.
GENERAL_RISK_FACTORS = ("heart_failure", "ckd", "copd", "smoking", "frailty")

INPATIENT, OUTPATIENT = 9201, 9202
