"""Each design recovers what the demo plants, and no more than it can."""

import pytest
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import EFFECTS, SITES
from support.project import Project

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    write_database(folder / "cdm", SITES[2], 60_000)
    project = Project(folder / "project", cdm=folder / "cdm")
    project.keep_tasks("outpatient_death", "mdd_insomnia")
    project.build("design_comparison", "model_coefficients", "gbm_importance")
    return project


def coefficients(project, design_id):
    return dict(
        project.rows(
            f"select predictor_name, coefficient from model_coefficients "
            f"where task_id = 'mdd_insomnia' and design_id = '{design_id}'"
        )
    )


def test_the_phenotypes_get_their_planted_effects_and_the_others_none(project):
    found, planted = coefficients(project, "constrained_lr"), EFFECTS["mdd_insomnia"]
    for name, trait in (
        ("Anxiety", "anxiety"),
        ("Sleep apnoea", "sleep_apnoea"),
        ("Low back pain", "back_pain"),
    ):
        # The penalty, the hidden marker and loss to follow-up all shrink an effect.
        assert 0.6 < found.pop(name) / planted[trait] < 1.15
    assert max(abs(value) for name, value in found.items() if name != "Intercept") < 0.35


def test_only_the_codes_find_the_signal_outside_the_phenotypes(project):
    assert coefficients(project, "all_codes_lr")["Synthetic unsteadiness marker"] > 0.8
    for row in project.frame("from design_comparison").itertuples():
        assert row.all_codes_lr > row.constrained_lr > row.age_sex_lr + 0.05


def test_only_boosting_finds_the_interaction(project):
    rows = project.frame("from design_comparison").set_index("task_id")
    gain = rows.constrained_gbm - rows.constrained_lr
    assert gain["outpatient_death"] > 0.015
    assert abs(gain["mdd_insomnia"]) < 0.01
    leading = project.rows(
        "select predictor_name from gbm_importance where task_id = 'outpatient_death' order by gain_share desc limit 6"
    )
    assert {("Opioids",), ("Hypertension",), ("Age in years",)} <= set(leading)


def test_the_phenotypes_beat_a_score_that_knows_some_of_them(project):
    [(score, phenotypes)] = project.rows(
        "select existing_score, constrained_lr from design_comparison where score_id = 'charlson'"
    )
    assert 0.6 < score < phenotypes
