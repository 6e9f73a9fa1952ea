"""Vital signs and lab results, which depend on traits and are missing for many people."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lab:
    concept_id: int
    label: str
    unit_concept_id: int
    mean: float
    sd: float
    trait: str  # People who have it are tested more often, and their values are shifted.
    shift: float


LABS = (
    Lab(3004249, "Systolic pressure", 8876, 124, 14, "hypertension", 22),
    Lab(3038553, "BMI", 9531, 24.5, 2.2, "obesity", 9),
    Lab(3000963, "Haemoglobin", 8713, 14.2, 1.0, "anaemia", -3.5),
    Lab(3016723, "Creatinine", 8840, 0.95, 0.18, "ckd", 1.1),
)
