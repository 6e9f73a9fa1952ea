"""Who is screened in a CDM, their label and their features, on hand-worked patients.

Each has a first visit on day -365, so the index is day 0, in 2018.
"""

import pytest
from support.cdm import Cdm, day
from support.project import Project

pytestmark = pytest.mark.slow

HBA1C, GLUCOSE, WEIGHT, HEIGHT = 3004410, 3004501, 3025315, 3036277
FASTING, GLIPIZIDE, COMBINATION, MEDICAID, CAPILLARY, ONE_HOUR = range(2_000_000_010, 2_000_000_016)
DIABETES, TYPE_1, UNTYPED, GESTATIONAL, METFORMIN = 201826, 201254, 201820, 4024659, 1503297
VISITS = (-365, 100, 600, 1000)


def lab(concept_id, on, value, unit, source=None):
    return (
        "measurement",
        concept_id,
        on,
        {"value_as_number": value, "unit_concept_id": unit, "source": source},
    )


def had(concept_id, on, domain="condition", **columns):
    return (domain, concept_id, on, columns)


def history(concept_id, on):
    return had(1340204, on, "observation", value_as_concept_id=concept_id)


# Records, changes to the person, then the step that excludes them or else their label.
PATIENTS = {
    "healthy": ([], {}, False),
    "leaves before index": ([], {"last": -1}, 2),
    "17": ([], {"age": 17}, 3),
    "18": ([], {"age": 18}, False),
    "64": ([], {"age": 64}, False),
    "65": ([], {"age": 65}, 3),
    "diagnosed on day 0": ([had(DIABETES, 0)], {}, 4),
    "diagnosed before observation": ([had(DIABETES, -5000)], {}, 4),
    "gestational only": ([had(GESTATIONAL, -9)], {}, False),
    "metformin": ([had(METFORMIN, -9, "drug")], {}, False),
    "metformin with glipizide": ([had(COMBINATION, -9, "drug")], {}, 4),
    "tested on day 0, with no value": ([lab(HBA1C, 0, None, None)], {}, 5),
    "fasting test, found by its code": ([lab(FASTING, -900, 90, 8840)], {}, 5),
    "followed for 365 days": ([], {"last": 365}, 6),
    "followed for 366 days": ([], {"last": 366}, False),
    "548 days between visits": ([], {"visits": (-365, 183, 731)}, False),
    "549 days between visits": ([], {"visits": (-365, 184, 731)}, 7),
    "stops coming": ([], {"visits": (-365, 100)}, 7),
    "diagnosed on day 1": ([had(DIABETES, 1)], {}, True),
    "diagnosed on day 1095": ([had(DIABETES, 1095)], {}, True),
    "diagnosed on day 1096": ([had(DIABETES, 1096)], {}, False),
    "HbA1c 6.5, by its source concept": ([lab(0, 9, 6.5, 8554, source=HBA1C)], {}, True),
    "HbA1c 6.4": ([lab(HBA1C, 9, 6.4, 8554)], {}, False),
    "HbA1c 48 mmol/mol": ([lab(HBA1C, 9, 48, 9579)], {}, True),
    "HbA1c 47 mmol/mol": ([lab(HBA1C, 9, 47, 9579)], {}, False),
    "HbA1c 47 with no unit": ([lab(HBA1C, 9, 47, None)], {}, False),
    "HbA1c 47 percent": ([lab(HBA1C, 9, 47, 8554)], {}, False),
    "fasting 7.0 mmol/L": ([lab(FASTING, 9, 7, 8753)], {}, True),
    "fasting 125": ([lab(FASTING, 9, 125, 8840)], {}, False),
    "random glucose 400": ([lab(GLUCOSE, 9, 400, 8840), lab(GLUCOSE, 19, 400, 8840)], {}, False),
    "HbA1c 48 with no unit": ([lab(HBA1C, 9, 48, None)], {}, True),
    "HbA1c 9 with no unit": ([lab(HBA1C, 9, 9, None)], {}, True),
    "HbA1c 12 with unit 0": ([lab(HBA1C, 9, 12, 0)], {}, True),
    "fasting 7 with no unit": ([lab(FASTING, 9, 7, None)], {}, True),
    "fasting 80 with no unit": ([lab(FASTING, 9, 80, None)], {}, False),
    "fasting 30 in either unit": ([lab(FASTING, 9, 30, None)], {}, False),
    "capillary glucose": ([lab(CAPILLARY, 9, 130, 8840)], {}, False),
    "capillary glucose before index": ([lab(CAPILLARY, -900, 90, 8840)], {}, 5),
    "one-hour pregnancy glucose": ([lab(ONE_HOUR, 9, 210, 8840)], {}, False),
    "telehealth alone": ([], {"visit": 722455}, False),
    "history of diabetes": ([history(DIABETES, -900)], {}, 4),
    "history of diabetes, told later": ([history(DIABETES, 1)], {}, False),
    "type 1 before index": ([had(TYPE_1, 0)], {}, 4),
    "type 1": ([had(TYPE_1, 9)], {}, False),
    "type 1 after its results": ([lab(HBA1C, 9, 11, 8554), had(UNTYPED, 9), had(TYPE_1, 30)], {}, False),
    "type 1 complication": ([lab(HBA1C, 9, 11, 8554), had(435216, 30)], {}, False),
    "secondary diabetes": ([had(195771, 9)], {}, False),
    "type 2, once coded as type 1": ([had(DIABETES, 9), had(TYPE_1, 500)], {}, True),
    "diabetes of no stated type": ([had(UNTYPED, 9)], {}, True),
    "histories": (
        [
            history(GESTATIONAL, 0), history(443454, -365), history(317009, 1),
            history(4209423, -9), history(81902, -9), history(GLUCOSE, -9),
        ],
        {},
        False,
    ),
    "no units": (
        [
            lab(HEIGHT, -9, 1.8, None), lab(WEIGHT, -9, 150, None), lab(GLUCOSE, -9, 5, 0),
            lab(3016723, -9, 88.4, None), lab(3006923, -9, 30, 0), lab(3004249, -9, 120, None),
            lab(3028288, -9, 5.5, None), lab(3024929, -9, 200, None), lab(3000963, -9, 140, None),
        ],
        {},
        False,
    ),
    "well recorded": (
        [
            lab(GLUCOSE, -366, 300, 8840), lab(GLUCOSE, -365, 110.08, 8840), lab(GLUCOSE, 0, 5, 8753),
            lab(GLUCOSE, 1, 300, 8840), lab(GLUCOSE, -9, 9000, 8840), lab(GLUCOSE, -9, 100, 9529),
            lab(WEIGHT, -9, 200, 8739), lab(HEIGHT, -9, 70, 9330), had(320128, 0), had(317009, 1),
            had(4167217, -9, "observation", value_as_concept_id=DIABETES),
        ],
        {},
        False,
    ),
}  # fmt: skip
IDS = {name: number for number, name in enumerate(PATIENTS)}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("screening")
    cdm = Cdm()
    for pair in (
        *((UNTYPED, each) for each in (DIABETES, TYPE_1, GESTATIONAL, 195771)),
        (442793, 435216),
        (METFORMIN, COMBINATION),
        (GLIPIZIDE, COMBINATION),
    ):
        cdm.descendant(*pair)
    cdm.concept(FASTING, vocabulary_id="LOINC", concept_code="1558-6")
    cdm.concept(CAPILLARY, vocabulary_id="LOINC", concept_code="1556-0")
    cdm.concept(ONE_HOUR, vocabulary_id="CPT4", concept_code="82950")
    cdm.concept(MEDICAID, vocabulary_id="SOPT", concept_code="2")
    cdm.concept(GLIPIZIDE, concept_name="Glipizide", concept_class_id="Ingredient")
    for name, (records, person, _) in PATIENTS.items():
        last = person.get("last", 2000)
        cdm.person(IDS[name], born=2018 - person.get("age", 50), periods=[(-1000, last)])
        for on in person.get("visits", VISITS):
            cdm.record("visit", IDS[name], person.get("visit", 9202), on, on)
        for domain, concept_id, on, columns in records:
            cdm.record(domain, IDS[name], concept_id, on, **columns)
    cdm.rows["person"][-1] |= {"race_concept_id": 8527, "ethnicity_concept_id": 38003563}
    cdm.rows["payer_plan_period"].append(
        {
            "person_id": IDS["well recorded"],
            "payer_plan_period_start_date": day(-400),
            "payer_concept_id": MEDICAID,
        }
    )
    project = Project(folder / "project", cdm=cdm.write(folder / "cdm"))
    project.build(
        "screening_performance",
        "screening_value_checks",
        "screening_attrition",
        "screening_summary",
    )
    return project


def test_who_is_eligible_and_who_is_a_case(project):
    found = project.rows(
        "select excluded_at_step, has_diabetes from screening_candidates "
        "left join screening_labels using (database_id, person_id) order by person_id"
    )
    assert {name: step or label for name, (step, label) in zip(PATIENTS, found, strict=True)} == {
        name: expected for name, (*_, expected) in PATIENTS.items()
    }
    assert project.rows("select list(n_people order by step) from screening_attrition") == [
        ([52, 51, 49, 44, 41, 40, 38],)
    ]
    assert project.rows("select n_cases, n_people_tested from screening_summary") == [(11, 14)]


def features_of(project, name):
    rows = project.rows(
        "select feature_id, value, level from int_cdm_features "
        f"join snapshots using (snapshot_id) where person_id = {IDS[name]}"
    )
    return {feature: level or value for feature, value, level in rows if level or value}


def test_a_history_counts_for_lasting_conditions_alone(project):
    assert set(features_of(project, "histories")) - set(features_of(project, "healthy")) == {
        "gestational_diabetes",
        "stroke",
        "cardiovascular_disease",
    }


def test_features_take_the_values_whose_unit_is_plain(project):
    assert features_of(project, "no units") == pytest.approx(
        features_of(project, "healthy") | {
            "height": 180, "random_glucose": 90.08, "random_glucose_max": 90.08, "creatinine": 1,
            "alt": 30, "bp_systolic": 120, "bp_systolic_max": 120, "ldl": 212.685, "platelets": 200,
            "hemoglobin": 14,
        }
    )  # fmt: skip


def test_features_come_from_the_year_before_index_in_common_units(project):
    assert features_of(project, "well recorded") == pytest.approx(
        {
            "age": 50, "sex": "male", "race": "hispanic", "payer": "medicaid", "random_glucose": 100.08,
            "random_glucose_sd": 14.142, "random_glucose_max": 110.08, "weight": 90.718, "height": 177.8,
            "bmi": 28.697, "hypertension": 1, "family_history_diabetes": 1, "outpatient_visits": 1,
            "n_conditions": 1,
        },
        abs=0.001,
    )  # fmt: skip


def test_values_that_cannot_be_used_are_counted(project):
    assert project.rows(
        "select quantity, fate, n_records from screening_value_checks "
        "where fate not in ('used', 'unit inferred') order by all"
    ) == [
        ("fasting_glucose", "ambiguous unit", 1),
        ("hba1c", "impossible value", 1),
        ("hba1c", "no value", 1),
        ("random_glucose", "impossible value", 1),
        ("random_glucose", "unknown unit", 1),
        ("weight", "ambiguous unit", 1),
    ]


def test_seeds_without_the_newer_columns_give_the_features_that_they_gave(project, tmp_path):
    """As the rows of older saved models do."""
    older = Project(tmp_path, **project.settings)
    for seed, n_columns in (("quantities", 4), ("features", 5)):
        path = older.folder / f"seeds/screening/screening_{seed}.csv"
        lines = (line.split(",")[:n_columns] for line in path.read_text().splitlines())
        path.write_text("\n".join(map(",".join, lines)))
    older.append_seed("screening/screening_units.csv", "alt,0,1")
    older.build("int_cdm_features")
    assert features_of(older, "histories") == features_of(older, "healthy")
    assert features_of(older, "no units") == features_of(older, "healthy") | {"alt": 30}


def test_with_too_few_cases_each_model_has_a_status(project):
    assert project.rows(
        "select distinct status from screening_performance where model_id = 'gbm'"
    ) == [("too few outcomes (under 20)",)]


def test_a_sample_is_drawn_from_the_eligible_alone(project, tmp_path):
    sampled = Project(tmp_path, **project.settings)
    sampled.set_vars(screening_sample_size=12)
    sampled.build("screening_attrition", "screening_labels")
    labels = "select person_id, has_diabetes from screening_labels"
    assert len(sampled.rows(labels)) == 12
    assert set(sampled.rows(labels)) < set(project.rows(labels))
    assert sampled.rows("select list(n_people order by step) from screening_attrition") == [
        ([52, 51, 49, 44, 41, 40, 38, 12],)
    ]
