"""The three scores, on patients worked out by hand. Index is day 0, in 2018."""

import pytest
from support.cdm import Cdm
from support.project import Project

pytestmark = pytest.mark.slow

MALE, FEMALE = 8507, 8532
CHILD_OF_HEART_FAILURE = 2_000_000_050


def had(concept_id, day=-500, domain="condition"):
    return (domain, concept_id, day, {})


def history(concept_id, day=-10, kind=1340204):
    return ("observation", kind, day, {"value_as_concept_id": concept_id})


def lab(concept_id, value, day=-10, unit=None, normal=None):
    return (
        "measurement",
        concept_id,
        day,
        {"value_as_number": value, "unit_concept_id": unit, "range_high": normal},
    )


# Age, sex, records, then HAS-BLED, Charlson and CHA2DS2-VASc.
PATIENTS = {
    "healthy man of 64": (64, MALE, [], (0, 0, 0)),
    "65 scores in one only": (65, MALE, [], (0, 0, 1)),
    "66": (66, MALE, [], (1, 0, 1)),
    "74": (74, MALE, [], (1, 0, 1)),
    "woman of 75": (75, FEMALE, [], (1, 0, 3)),
    "unknown sex is not female": (50, 0, [], (0, 0, 0)),
    "a descendant, twice": (50, MALE, [had(CHILD_OF_HEART_FAILURE), had(316139)], (0, 1, 1)),
    "stroke on day 0": (50, MALE, [had(443454, 0)], (1, 0, 2)),
    "stroke on day 1": (50, MALE, [had(443454, 1)], (0, 0, 0)),
    "bleeding is not vascular disease": (
        50,
        MALE,
        [had(437312), had(134057), had(314962)],
        (1, 0, 0),
    ),
    "retinopathy is complicated diabetes": (50, MALE, [had(4174977)], (0, 2, 1)),
    "complicated replaces plain diabetes": (50, MALE, [had(201820), had(442793)], (0, 2, 1)),
    "pregnancy diabetes": (30, FEMALE, [had(4058243)], (0, 1, 1)),
    "severe replaces mild liver disease": (50, MALE, [had(4064161), had(4245975)], (1, 3, 0)),
    "cancer": (50, MALE, [had(443392)], (0, 2, 0)),
    "metastasis replaces cancer": (50, MALE, [had(443392), had(432851)], (0, 6, 0)),
    "metastasis as a measurement": (50, MALE, [had(443392), lab(36769180, None)], (0, 6, 0)),
    "pressure of 160": (50, MALE, [lab(3004249, 160)], (0, 0, 0)),
    "pressure of 161 on day -365": (50, MALE, [lab(3004249, 161, -365)], (1, 0, 0)),
    "pressure of 161 on day -366": (50, MALE, [lab(3004249, 161, -366)], (0, 0, 0)),
    "antiplatelet on day -365": (50, MALE, [had(21600985, -365, "drug")], (1, 0, 0)),
    "NSAID on day -366": (50, MALE, [had(21603933, -366, "drug")], (0, 0, 0)),
    "creatinine in mg/dL": (50, MALE, [lab(3016723, 2.3, unit=8840)], (1, 0, 0)),
    "normal creatinine in umol/L": (50, MALE, [lab(3016723, 90, unit=8749)], (0, 0, 0)),
    "high creatinine in umol/L": (50, MALE, [lab(3051825, 201, unit=8749)], (1, 0, 0)),
    "creatinine of 90 with no unit": (50, MALE, [lab(3016723, 90)], (0, 0, 0)),
    "creatinine of 2.3 with no unit": (50, MALE, [lab(3016723, 2.3)], (1, 0, 0)),
    "creatinine of 201 with unit 0": (50, MALE, [lab(3016723, 201, unit=0)], (1, 0, 0)),
    "creatinine of 20 in either unit": (50, MALE, [lab(3016723, 20)], (0, 0, 0)),
    "creatinine in an unknown unit": (50, MALE, [lab(3016723, 9, unit=8751)], (0, 0, 0)),
    "history of stroke": (50, MALE, [history(443454, 0)], (1, 0, 2)),
    "history of stroke, told later": (50, MALE, [history(443454, 1)], (0, 0, 0)),
    "history in older vocabularies": (50, MALE, [history(314666, kind=4214956)], (0, 1, 1)),
    "family history of stroke": (50, MALE, [history(443454, kind=4167217)], (0, 0, 0)),
    "history of an NSAID": (50, MALE, [history(21603933)], (0, 0, 0)),
    "old infarction": (50, MALE, [had(314666)], (0, 1, 1)),
    "peripheral vascular disease": (50, MALE, [had(321052)], (0, 1, 1)),
    "venous insufficiency": (50, MALE, [had(321596)], (0, 1, 0)),
    "stroke of no stated kind": (50, MALE, [had(381316)], (1, 0, 2)),
    "hypertension of no stated kind": (50, MALE, [had(316866)], (0, 0, 1)),
    "hypertension of pregnancy": (30, FEMALE, [had(4279525)], (0, 0, 1)),
    "alcohol dependence": (50, MALE, [had(435243)], (1, 0, 0)),
    "pressure coded in SNOMED": (50, MALE, [lab(4152194, 161)], (1, 0, 0)),
    "bilirubin alone": (
        50,
        MALE,
        [lab(3024128, 3, normal=1), lab(3006923, 120, normal=40)],
        (0, 0, 0),
    ),
    "bilirubin and ALT": (
        50,
        MALE,
        [lab(3024128, 3, normal=1), lab(3006923, 121, normal=40)],
        (1, 0, 0),
    ),
    "those on two days": (
        50,
        MALE,
        [lab(3024128, 3, -11, normal=1), lab(3006923, 121, normal=40)],
        (0, 0, 0),
    ),
    "nearly everything": (
        80,
        FEMALE,
        [
            *map(had, (316139, 320128, 201820, 443454, 4329847, 4212540, 439777, 4218106, 439727)),
            had(4032243, domain="procedure"),
            had(21603933, -1, "drug"),
            lab(3004249, 180),
        ],
        (8, 10, 9),
    ),
}


@pytest.fixture(scope="module")
def points(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scores")
    cdm = Cdm()
    cdm.descendant(316139, CHILD_OF_HEART_FAILURE)
    cdm.descendant(442793, 4174977)
    cdm.descendant(201820, 4058243)
    cdm.descendant(4329847, 314666)
    cdm.descendant(321052, 321596)
    cdm.descendant(316866, 4279525)
    for person_id, (age, gender, records, _) in enumerate(PATIENTS.values()):
        cdm.person(person_id, born=2018 - age, gender=gender)
        cdm.own_cohort(900, person_id, 0)
        for domain, concept_id, day, columns in records:
            cdm.record(domain, person_id, concept_id, day, **columns)
    project = Project(folder / "project", cdm=cdm.write(folder / "cdm"))
    project.write_seed(
        "study/tasks.csv",
        "task_id,target_id,outcome_id,risk_start_day,risk_end_day,score_ids\n"
        "all,900,25,1,30,has_bled charlson cha2ds2_vasc\n",
    )
    project.build("existing_scores")
    return {
        row[:2]: row[2]
        for row in project.rows("select person_id, score_id, points from existing_scores")
    }


@pytest.mark.parametrize("name", PATIENTS)
def test_points(name, points):
    person_id = list(PATIENTS).index(name)
    found = tuple(points[person_id, score] for score in ("has_bled", "charlson", "cha2ds2_vasc"))
    assert found == PATIENTS[name][3]
