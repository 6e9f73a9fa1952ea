"""From the shared files of whole builds, a recipient finds no patient, and is not misled."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from support import disclosure, model_attacks
from support.browser import needs_chromium, opened
from support.nhanes import CYCLES, FOLDER
from support.project import Project, needs_shared

pytestmark = [pytest.mark.slow, needs_shared]

DOCTORS = [f"Dr {name}" for name in ("Quillfeather", "Oxenbridge", "Marrowby", "Thistlewood")]
OUTLIER = 987.6543
GUIDELINES = {"uspstf_2015", "uspstf_2021", "ada_2015", "ada_2024", "ada_risk_test"}


def planted_nhanes():
    frame = pd.concat(
        [pd.read_csv(FOLDER / f"nhanes_{each}.csv") for each in CYCLES], ignore_index=True
    )
    random = np.random.default_rng(0)
    cases, others = (frame.index[frame.diabetes == label] for label in (1, 0))
    # Numbers rise with diabetes, so that a model would want them.
    frame["x1"] = (
        73_000_000 + (frame.diabetes + random.random(len(frame)) * 2).rank().astype(int) * 37
    )
    frame["x2"] = (
        pd.Timestamp("2012-06-30") - pd.to_timedelta(frame.age * 365 + frame.index % 300, "D")
    ).dt.date
    frame["x3"] = random.choice(DOCTORS, len(frame))
    frame.loc[cases[7], "waist"] = OUTLIER
    for n_cases in (2, 3, 5, 9, 12):
        holders = [
            *random.choice(cases, n_cases, replace=False),
            *random.choice(others, 25, replace=False),
        ]
        frame[f"rare_{n_cases}"] = frame.index.isin(holders).astype(int)
    return frame


@pytest.fixture(
    scope="module",
    params=[("nhanes", 5), ("nhanes", 11), ("demo", 5), ("demo", 11)],
    ids=lambda each: f"{each[0]}-{each[1]}",
)
def built(request, tmp_path_factory):
    (source, min_cell), folder = request.param, tmp_path_factory.mktemp("recipient")
    project = Project(folder / "project")
    if source == "nhanes":
        planted_nhanes().to_csv(folder / "table.csv", index=False)
        project.settings["screening"] = folder / "table.csv"
    project.set_vars(min_cell_count=min_cell)
    project.log = project.build()
    project.source, project.min_cell = source, min_cell
    project.results = disclosure.read_results(project.output / "results")
    project.models = [
        json.loads(path.read_text()) for path in (project.output / "models").rglob("*.json")
    ]
    return project


def test_no_table_gives_a_small_count_or_a_patients_threshold(built):
    assert disclosure.small_counts(built.results, built.min_cell) == []
    assert (
        disclosure.small_counts(
            disclosure.report_tables(built.output / "report.html"), built.min_cell
        )
        == []
    )
    assert list(disclosure.groups_had_by_subtraction(built.results["model_metrics"])) == []
    assert disclosure.unround_thresholds(built.results) == set()


def test_the_site_report_withholds_nothing(built):
    exact = disclosure.report_tables(built.output / "site_report.html")
    assert disclosure.small_counts(exact, built.min_cell)
    assert sorted(exact["screening_summary"].n_cases) == sorted(
        built.frame("from screening_summary").n_cases
    )


def test_no_model_gives_a_small_count_even_to_one_who_knows_the_sizes(built):
    screening = [each for each in built.models if each["task_id"] == "diabetes_screening"]
    assert screening
    for each in screening:
        [sizes] = built.rows(
            "select count_if(has_diabetes), count_if(not has_diabetes) from screening_labels "
            f"where not is_test and database_id = '{each['database_id']}'"
        )
        assert model_attacks.screening_counts(each["model"]["models"], *sizes, built.min_cell) == {}


def test_trees_split_at_round_values_and_keep_no_covers(built):
    boosters = [
        json.dumps(each["model"]["booster"])
        if "booster" in each["model"]
        else each["model"]["models"]["gbm"]["booster"]
        for each in built.models
        if each["model"].get("booster", True)
    ]
    cuts = {cut for each in boosters for own in model_attacks.splits(each).values() for cut in own}
    assert len(cuts) > 20
    assert all(float(f"{cut:.3g}") == pytest.approx(cut, rel=1e-6) for cut in cuts)
    assert [value for each in boosters for value in model_attacks.exact_tree_numbers(each)] == []


def test_identifiers_are_named_and_stay_at_the_site_and_indicators_follow_the_cell_size(built):
    if built.source == "demo":
        [(fewest,)] = built.rows("""
            select min(n) from (
                select count(*) as n
                from int_examples
                join (select snapshot_id, 'code:' || concept_id as predictor_id from code_features) using (snapshot_id)
                join model_coefficients using (database_id, task_id, predictor_id)
                where sample = 'train'
                group by database_id, task_id, predictor_id
            )
        """)
        assert fewest >= built.min_cell
        return
    texts = [
        built.log,
        json.dumps([built.models, disclosure.report_data(built.output / "report.html")]),
        *(table.to_csv() for table in built.results.values()),
    ]
    planted = rf"(?<![\d.])73\d{{6}}(?!\d)|\b19\d\d-\d\d-\d\d|{re.escape(str(OUTLIER)[:6])}|{'|'.join(DOCTORS)}"
    assert [found for text in texts for found in re.findall(planted, text, re.IGNORECASE)] == []
    reasons = built.results["screening_missingness"].set_index("feature_id").left_out_because
    assert reasons[["x1", "x2", "x3"]].str.startswith("it identifies people").all()
    assert "x1, x2, x3" in built.log


@pytest.fixture(scope="module")
def nhanes(built):
    if (built.source, built.min_cell) != ("nhanes", 5):
        pytest.skip("the bounds are for NHANES at the default cell size")
    return built


def test_every_guideline_and_comparison_is_shown_and_close(nhanes):
    shown = nhanes.results["screening_performance"].dropna(
        subset=["auroc", "sensitivity", "specificity"]
    )
    assert set(shown.model_id) >= GUIDELINES
    exact = nhanes.frame("from screening_at_guideline_volume")
    both = exact.merge(
        nhanes.results["screening_at_guideline_volume"], on=["guideline_id", "model_id"]
    )
    assert len(both) == len(exact) > 30
    for name in ("sensitivity", "guideline_sensitivity", "share_screened"):
        assert ((both[f"{name}_x"] - both[f"{name}_y"]).abs() <= 0.03).all()


@needs_chromium
def test_each_drawn_curve_has_its_models_auroc(nhanes):
    aurocs = dict(
        nhanes.rows(
            "select model_name, auroc from screening_performance where model_kind = 'model'"
        )
    )
    with opened(nhanes.output / "report.html") as page:
        for section in ("screening", "detail"):
            traces = page.locator(f"#{section} .js-plotly-plot").first.evaluate("node => node.data")
            areas = {
                each["name"]: np.trapezoid(each["y"], each["x"])
                for each in traces
                if each.get("name") in aurocs
            }
            assert areas == pytest.approx(aurocs, abs=0.01)
