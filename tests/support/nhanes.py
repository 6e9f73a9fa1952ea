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

    def curves(self):
        [fit] = self.project.frame(
            "select algorithm, state from fits where (design_id, stage) = ('joint_bayes', 'refit')"
        ).to_dict("records")
        joint = restore(fit)
        order = best_fixed_order(joint.model, as_patients(self.trained, joint.features))
        rows = reveal_curves(joint.model, as_patients(self.scored, joint.features), order, 0)
        return pd.DataFrame(rows, columns=["order", "n_items", "auroc"]).pivot(
            index="n_items", columns="order", values="auroc"
        )
