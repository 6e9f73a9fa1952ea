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
    per_glycaemia: float = 0  # Shift per standard deviation of the hidden tendency to diabetes.
    order_rate: float = 1  # Against the site's own.
    other_unit: tuple[int, float] | None = None  # A unit that some results use, and its factor.


HBA1C = Lab(3004410, "HbA1c", 8554, 5.3, 0.25, "type_2_diabetes", 2.2, 0.15, 0.06)
LABS = (
    Lab(3004249, "Systolic pressure", 8876, 124, 14, "hypertension", 22, 3, 2),
    Lab(3012888, "Diastolic pressure", 8876, 77, 9, "hypertension", 10, 1, 2),
    Lab(3038553, "BMI", 9531, 24.5, 1.8, "obesity", 9, 1.2),
    Lab(3025315, "Weight", 9529, 72, 8, "obesity", 26, 4, 1, (8739, 2.20462)),
    Lab(3036277, "Height", 8582, 170, 3, "obesity", 0, 0, 1, (9330, 0.3937)),
    Lab(3000963, "Haemoglobin", 8713, 14.2, 1.0, "anaemia", -3.5),
    Lab(3016723, "Creatinine", 8840, 0.95, 0.18, "ckd", 1.1),
    Lab(3004501, "Random glucose", 8840, 98, 12, "obesity", 5, 14, 1.5, (8753, 0.0555)),
    Lab(3027114, "Total cholesterol", 8840, 185, 25, "lipids", 45, 2),
    Lab(3007070, "HDL", 8840, 55, 9, "lipids", -5, -5),
    Lab(3022192, "Triglycerides", 8840, 140, 25, "lipids", 60, 20, 0.6),
    Lab(3006923, "ALT", 8645, 28, 5, "liver_disease", 35, 3, 0.6),
    HBA1C,
)
