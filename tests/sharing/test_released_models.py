"""Files that an earlier release saved, from the synthetic demo, still open and give its risks."""

import json
import math
import shutil
from itertools import product

import numpy as np
import pytest
from phenorisk.errors import InputError
from phenorisk.learning.learner import restore
from phenorisk.learning.predictors import Columns, Feature, Predictors
from phenorisk.model_files.format import with_checksum
from phenorisk.model_files.reading import SavedModels
from scipy import sparse
from support.project import ROOT
from support.screening import MODEL_IDS

# What release 0.1.0 gave for the people below.
EXPECTED = {
    "naive_bayes_all": 0.0946616,
    "naive_bayes_selected": 0.1213572,
    "lasso_best": 0.0649475,
    "lasso_sparse": 0.0604527,
    "gbm": 0.2414804,
    "joint_bayes": 0.195196,
    "constrained_gbm": 0.1253546,
    "age_sex_lr": -3.3134591,
    "all_codes_lr": 3.2812436,
    "cha2ds2_vasc": -2.4613781,
    "constrained_lr": 0.5065059,
}
AGE = Feature("age", "Age", "number", [], 1)
SEX = Feature("sex", "Sex", "category", ["female", "male", "unknown"], 1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    shutil.unpack_archive(ROOT / "tests/released/models_v1.zip", folder)
    return folder


@pytest.fixture(scope="module")
def saved(folder):
    return {row["design_id"]: row for row in SavedModels(folder).rows}


def indicators(ids, held):
    return Columns({each: each for each in ids}, sparse.csr_array(np.array(held, np.int8)))


def mean_risks(saved):
    learners = {name: restore(row) for name, row in saved.items()}
    random = np.random.default_rng(0)
    ids = [each["predictor_id"] for each in learners["constrained_gbm"].state_["predictors"]]
    flags = random.random((200, len(ids))) < 0.2
    ages = random.integers(30, 90, (200, 1)).astype(float)
    people = Predictors([AGE], ages, indicators(ids[1:], flags[:, 1:]))
    features = learners["joint_bayes"].features
    values = random.integers(0, 2, (200, len(features))).astype(float)
    values[random.random(values.shape) < 0.7] = np.nan
    values[:, [each.kind != "flag" for each in features]] = np.nan
    risks = {name: learners[name].risks(Predictors.of(features, values)) for name in MODEL_IDS}
    risks["constrained_gbm"] = learners["constrained_gbm"].risks(people)
    return {name: round(float(each.mean()), 7) for name, each in risks.items()} | {
        name: round(sum(term["coefficient"] for term in learner.terms()), 7)
        for name, learner in learners.items()
        if name not in risks
    }


def test_version_1_gives_the_risks_that_it_gave(saved):
    assert mean_risks(saved) == pytest.approx(EXPECTED, abs=1e-6)


def as_written(folder, design):
    """The file's coefficients, and the risk of a sum of them, without the package."""
    model = json.loads((folder / f"af_stroke/{design}.json").read_text())["model"]
    weights = {each["predictor_id"]: each["coefficient"] for each in model["predictors"]}
    return weights, lambda total: 1 / (1 + math.exp(-model["intercept"] - total))


@pytest.mark.parametrize("design", ["age_sex_lr", "constrained_lr", "all_codes_lr"])
def test_a_linear_model_scores_as_its_file_reads(design, folder, saved):
    weights, risk_of = as_written(folder, design)
    known = [each for each in weights if each.startswith(("phenotype:", "code:"))]
    # This site has its columns in another order, lacks one, and has one of its own.
    ids = ["code:1", *reversed(known[1:])]
    people = list(product(range(18, 100), SEX.levels, [[], [ids[0], ids[-1]], ids]))
    site = Predictors(
        [AGE, SEX],
        np.array([[age, SEX.levels.index(sex)] for age, sex, _ in people], float),
        indicators(ids, [[each in held for each in ids] for *_, held in people]),
    )
    terms = [[f"age:{age - age % 5}", f"sex:{sex}", *held] for age, sex, held in people]
    by_hand = [risk_of(sum(weights.get(name, 0) for name in each)) for each in terms]

    assert set(weights).difference(*terms) == set(known[:1])
    assert len(set(by_hand)) >= 3
    assert restore(saved[design]).risks(site) == pytest.approx(by_hand, abs=1e-12)


def test_a_points_model_scores_as_its_file_reads(folder, saved):
    weights, risk_of = as_written(folder, "cha2ds2_vasc")
    score, points = Feature("points:cha2ds2_vasc", "Points", "number", [], 1), (0, 2, 9)
    site = Predictors.of([score], np.array(points, float)[:, None])
    by_hand = [risk_of(weights["points"] * each) for each in points]

    assert len(set(by_hand)) == 3
    assert restore(saved["cha2ds2_vasc"]).risks(site) == pytest.approx(by_hand, abs=1e-12)


def is_accepted(text, path):
    path.write_text(text, encoding="utf-8", newline="")
    try:
        return bool(SavedModels(path).rows)
    except InputError:
        return False


# Rows that nothing else in a version 1 file refers to, whose loss only a checksum shows.
UNREFERENCED = ('"concept_set_id"', '"rule_id"', '"feature_name"', '"age:', '"code:')


@pytest.mark.parametrize("name", ["cha2ds2_vasc", "constrained_lr", "constrained_gbm", "models"])
def test_version_1_is_refused_without_a_line_that_the_rest_implies(name, folder, tmp_path):
    lines = next(folder.rglob(f"{name}.json")).read_text(encoding="utf-8").splitlines(True)
    implied = [
        at
        for at, line in enumerate(lines)
        if '"component_id"' in line or not any(each in line for each in UNREFERENCED)
    ]
    assert is_accepted("".join(lines), tmp_path / "whole.json")
    for at in implied[:: 1 if name == "cha2ds2_vasc" else 5]:
        assert not is_accepted("".join(lines[:at] + lines[at + 1 :]), tmp_path / "cut.json"), at


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("age_sex_lr", lambda model: model.update(intercept=math.nan), "finite"),
        ("age_sex_lr", lambda model: model.update(intercept="1"), "intercept"),
        (
            "age_sex_lr",
            lambda model: model["predictors"][0].update(coefficient=None),
            "coefficient",
        ),
        ("constrained_gbm", lambda model: model["predictors"].pop(0), "its trees take"),
        ("models", lambda model: model["models"]["lasso_best"]["terms"].pop(), "lacks a term"),
        (
            "models",
            lambda model: model["models"]["joint_bayes"]["is_flag"].pop(),
            "lacks a feature",
        ),
    ],
)
def test_a_damaged_model_is_refused(name, change, cause, folder, tmp_path):
    document = json.loads(next(folder.rglob(f"{name}.json")).read_bytes())
    change(document["model"])
    (tmp_path / "model.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=cause):
        SavedModels(tmp_path)


def test_version_2_survives_reformatting_and_no_change_of_content(folder, tmp_path):
    document = json.loads((folder / "af_stroke/age_sex_lr.json").read_bytes())
    document = with_checksum(document | {"format_version": 2})
    path = tmp_path / "model.json"
    text = json.dumps(document, indent=4, sort_keys=True)
    assert is_accepted("\ufeff" + text.replace("\n", "\r\n"), path)
    assert not is_accepted(text.replace('"is_synthetic": true', '"is_synthetic": false'), path)
    assert not is_accepted(text.replace('"checksum"', '"other"'), path)
    document["model"]["predictors"].pop()
    assert not is_accepted(json.dumps(document), path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda document: document.update(format_version=3), "upgrade phenorisk"),
        (lambda document: document.pop("model"), "not a whole model file"),
        (lambda document: None, "the same database, task and design"),
        (
            lambda document: (
                document.update(database_id="b"),
                document["seeds"]["tasks"][0].update(risk_end_day=9),
            ),
            "defines task_id",
        ),
    ],
)
def test_files_that_cannot_be_applied_together_are_refused(change, cause, folder, tmp_path):
    path = shutil.copy(folder / "af_stroke/age_sex_lr.json", tmp_path / "a.json")
    document = json.loads(path.read_text())
    change(document)
    (tmp_path / "b.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=cause):
        SavedModels(tmp_path)
