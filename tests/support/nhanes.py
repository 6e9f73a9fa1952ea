"""Training on two NHANES cycles and scoring the third, through `dbt build`."""

import numpy as np
import pandas as pd
from phenorisk.evaluation.revealing import best_fixed_order, reveal_curves
from phenorisk.learning.learner import restore
from phenorisk.learning.predictors import Predictors
from sklearn.metrics import roc_auc_score

from support.project import SHARED, Project
from support.screening import training_on

CYCLES = ("2011_2012", "2013_2014", "2015_2016")
FOLDER = SHARED / "data/nhanes"


def as_patients(frame, features):
    columns = [
        frame[each.feature_id].map({level: at for at, level in enumerate(each.levels)})
        if each.levels
        else frame[each.feature_id]
        for each in features
    ]
    values = np.column_stack(columns).astype(float)
    return training_on(Predictors.of(features, values), frame.diabetes.to_numpy() == 1)


def hidden_in_many_ways(X):
    """By name, the same people with fewer values known."""
    ids = np.array([each.feature_id for each in X.features])
    labs = pd.read_csv(FOLDER / "dictionary.csv").query("nhanes_variables.str.startswith('LB')")
    draws = np.random.default_rng(0).random(X.values.shape)
    masks = {
        "none": False,
        "all but age, sex and BMI": ~np.isin(ids, ["age", "sex", "bmi"]),
        "all but age and sex": ~np.isin(ids, ["age", "sex"]),
        "labs": np.isin(ids, labs.column),
        **{name: ids == name for name in ("age", "race", "waist")},
        **{f"{share:.0%} at random": draws < share for share in (0.25, 0.5, 0.75)},
    }
    return {
        name: Predictors.of(X.features, np.where(mask, np.nan, X.values))
        for name, mask in masks.items()
    } | {
        f"the column {name}": X.as_features(
            [each for each in X.features if each.feature_id != name]
        )
        for name in ("waist", "random_glucose")
    }


class Rotation:
    def __init__(self, cycle, folder, tables=("screening_predictions",)):
        frames = {each: pd.read_csv(FOLDER / f"nhanes_{each}.csv") for each in CYCLES}
        self.scored = frames.pop(cycle)
        self.trained = pd.concat(frames.values())
        path = folder / "nhanes.csv"
        pd.concat([self.trained, self.scored.assign(diabetes=None)]).to_csv(path, index=False)
        self.project = Project(folder / "project", screening=path)
        self.project.build(*tables)
        predictions = self.project.frame("from screening_predictions where not is_test")
        self.risks = predictions.pivot(index="person_id", columns="model_id", values="risk").loc[
            self.scored.person_id
        ]
        self.aurocs = self.risks.apply(lambda risks: roc_auc_score(self.scored.diabetes, risks))
        fits = self.project.frame("from fits where stage = 'refit'").set_index("design_id")
        self.learners = {name: restore(fit) for name, fit in fits.iterrows()}
        self.thresholds = fits.threshold

    def with_hidden_values(self):
        patients = as_patients(self.scored, self.learners["joint_bayes"].features)
        return pd.concat(
            pd.DataFrame({"risk": learner.risks(X), "diabetes": patients.has_outcome}).assign(
                hidden=hidden, model_id=name
            )
            for hidden, X in hidden_in_many_ways(patients.predictors).items()
            for name, learner in self.learners.items()
        )

    def curves(self):
        joint = self.learners["joint_bayes"]
        order = best_fixed_order(joint.model, as_patients(self.trained, joint.features))
        rows = reveal_curves(joint.model, as_patients(self.scored, joint.features), order, 0)
        return pd.DataFrame(rows, columns=["order", "n_items", "auroc"]).pivot(
            index="n_items", columns="order", values="auroc"
        )


def calibration(rotations):
    """Mean risk, and the share with diabetes: in all, in the lower half, and in the top tenth."""
    rows = pd.concat([each.with_hidden_values() for each in rotations], ignore_index=True)
    place = rows.groupby(["hidden", "model_id"]).risk.rank(method="first", pct=True)
    groups = {"all": rows, "low": rows[place <= 0.5], "high": rows[place > 0.9]}
    return {name: each.groupby(["hidden", "model_id"]).mean() for name, each in groups.items()}
