"""Files that an earlier release saved, from the synthetic demo, still open and give its risks."""

import shutil

import numpy as np
import pytest
from phenorisk.numerics.boosting import boosted_risks
from phenorisk.saved_models import SavedModels
from phenorisk.screening.models import ScreeningModels
from scipy import sparse
from support.project import ROOT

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


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    shutil.unpack_archive(ROOT / "tests/released/models_v1.zip", folder)
    return {row["design_id"]: row for row in SavedModels(folder).rows}


def mean_risks(saved):
    random = np.random.default_rng(0)
    flags = random.random((200, len(saved["constrained_gbm"]["predictors"]))) < 0.2
    people = sparse.csr_array(np.column_stack([random.integers(30, 90, 200), flags[:, 1:]]))
    screening = ScreeningModels.from_json(saved["models"]["models"])
    values = random.integers(0, 2, (200, len(screening.features))).astype(float)
    values[random.random(values.shape) < 0.7] = np.nan
    values[:, [each.kind != "flag" for each in screening.features]] = np.nan
    risks = screening.risks(values)
    risks["constrained_gbm"] = boosted_risks(saved["constrained_gbm"]["booster"], people)
    return {name: round(float(each.mean()), 7) for name, each in risks.items()} | {
        name: round(row["intercept"] + sum(each["coefficient"] for each in row["predictors"]), 7)
        for name, row in saved.items()
        if row["intercept"] is not None
    }


def test_version_1_gives_the_risks_that_it_gave(saved):
    assert mean_risks(saved) == pytest.approx(EXPECTED, abs=1e-6)
