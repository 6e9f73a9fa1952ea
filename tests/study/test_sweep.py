"""The sweep against a plain computation, one pair and one code at a time."""

import math
import random
from collections import Counter, defaultdict

import pytest
from support.cdm import Cdm
from support.project import Project

pytestmark = pytest.mark.slow

DRUGS = {100: 101, 200: 201, 300: 301}  # Ingredients and their products.
OUTCOMES = {578: 436962, 543: 377091, 6: 437663}  # Cohorts in which each record is an entry.
CODES = [0, *range(1, 25)]
MIN_CASES = 10


def draw_people(seed):
    draw = random.Random(seed)
    people = {}
    for person_id in range(500):
        index = draw.choice([-1, 0, 0, 100, 400])
        records = [
            ("drug", draw.choice([100, 100, 101, 101, 200, 201]), index + draw.choice([0, 0, 50]))
            for _ in range(2)
        ]
        records += [("drug", 301, index)] * (draw.random() < 0.05)
        for code in CODES:
            if draw.random() < 0.6 / (1 + code):
                records.append(
                    (
                        draw.choice(["condition", "drug"]),
                        code,
                        index + draw.choice([-366, -365, -9, 0, 1]),
                    )
                )
        risk = 0.4 if any(code == 2 for _, code, _ in records) else 0.15
        for concept_id in OUTCOMES.values():
            if draw.random() < risk:
                records.append(
                    ("condition", concept_id, index + draw.choice([-50, 0, 1, 99, 365, 366]))
                )
        people[person_id] = ((-365, index + draw.choice([0, 99, 900, 900])), records)
    return people


def write(people, folder):
    cdm = Cdm()
    for ingredient, product in DRUGS.items():
        cdm.descendant(ingredient, product)
        cdm.concept(ingredient, concept_class_id="Ingredient")
    for person_id, (period, records) in people.items():
        cdm.person(person_id, periods=[period])
        for domain, concept_id, day in records:
            cdm.record(domain, person_id, concept_id, day, day)
    return cdm.write(folder)


def plain_sweep(people):
    """Yields target, outcome, the cases' code sets and the others'."""
    for target, product in DRUGS.items():
        for outcome, outcome_concept in OUTCOMES.items():
            groups = {True: [], False: []}
            for (first, last), records in people.values():
                index = min(
                    (day for _, code, day in records if code in (target, product)), default=None
                )
                if index is not None and first + 365 <= index <= last:
                    is_case = any(
                        code == outcome_concept and index < day <= min(index + 365, last)
                        for _, code, day in records
                    )
                    groups[is_case].append(
                        {code for _, code, day in records if code and index - 365 <= day <= index}
                    )
            yield target, outcome, groups[True], groups[False]


def plain_smd(code, cases, others):
    p, q = (sum(code in each for each in group) / len(group) for group in (cases, others))
    spread = math.sqrt((p * (1 - p) + q * (1 - q)) / 2)
    return (p - q) / spread if spread else 0 if p == q else math.copysign(math.inf, p - q)


@pytest.fixture(scope="module")
def sites():
    return {"a": draw_people(1), "b": draw_people(2)}


@pytest.fixture(scope="module")
def project(sites, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    for name, people in (sites | {"held": draw_people(3)}).items():
        write(people, folder / name)
    (folder / "all.yml").write_text("databases: {a: a, b: b, held: {path: held, held_out: true}}")
    project = Project(folder / "project", cdm=folder / "all.yml")
    project.write_seed(
        "study/sweep_drugs.csv", "concept_id,drug_name\n100,A\n200,B\n300,C\n100,A\n"
    )
    project.write_seed("study/sweep_outcomes.csv", "cohort_id,note\n578\n543\n6\n")
    project.build(
        "code_ranking", "code_smds", options=["--vars", f"{{sweep_min_cases: {MIN_CASES}}}"]
    )
    return project


@pytest.fixture(scope="module")
def expected(sites):
    return {
        (name, target, outcome, code): (plain_smd(code, cases, others), len(cases), len(others))
        for name, people in sites.items()
        for target, outcome, cases, others in plain_sweep(people)
        if len(cases) >= MIN_CASES
        for code in set().union(*cases, *others)
    }


def test_every_smd_equals_the_plain_one(project, expected):
    found = {
        row[:4]: row[4]
        for row in project.rows(
            "select database_id, target_id, outcome_id, concept_id, smd from code_smds"
        )
    }
    assert len(found) > 300
    assert found == pytest.approx({key: value[0] for key, value in expected.items()}, abs=1e-12)


def test_small_pairs_are_skipped_and_listed(project, sites):
    assert project.rows(
        "select database_id, target_id, outcome_id, n_cases, status from sweep_pairs order by all"
    ) == sorted(
        (
            name,
            target,
            outcome,
            len(cases),
            "ok" if len(cases) >= MIN_CASES else "skipped: under 10 cases",
        )
        for name, people in sites.items()
        for target, outcome, cases, _ in plain_sweep(people)
    )
    assert len(project.rows("select distinct status from sweep_pairs")) == 2


def test_the_ranking_counts_those_smds(project, expected):
    above, negative, clear = defaultdict(list), Counter(), Counter()
    for (*pair, code), (smd, n_cases, n_others) in expected.items():
        error = math.sqrt(1 / n_cases + 1 / n_others + smd**2 / (2 * (n_cases + n_others)))
        above[code] += [pair] * (smd > 0.1)
        negative[code] += smd < -0.1
        clear[code] += smd > 0.1 and smd > 1.96 * error
    order = sorted(above, key=lambda code: (-len(above[code]), code))

    assert project.rows(
        "select * exclude (concept_name, n_combinations, is_rare, is_synthetic) from code_ranking order by rank"
    ) == [
        (
            rank,
            code,
            len(above[code]),
            clear[code],
            negative[code],
            *(len({pair[n] for pair in above[code]}) for n in range(3)),
        )
        for rank, code in enumerate(order, 1)
    ]
    assert order[0] == 2
    assert 0 < clear.total() < sum(map(len, above.values()))


def test_a_setting_takes_each_databases_commonest_ingredients(project, tmp_path):
    other = Project(tmp_path, **project.settings)
    other.build("int_sweep_targets", options=["--vars", "{sweep_commonest_ingredients: 2}"])
    assert other.rows("select database_id, target_id from int_sweep_targets order by all") == [
        ("a", 100), ("a", 200), ("b", 100), ("b", 200),
    ]  # fmt: skip
