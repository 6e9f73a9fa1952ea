"""Training on two NHANES cycles and scoring the third, through `dbt build`."""

import numpy as np
import pandas as pd
from phenorisk.evaluation.revealing import best_fixed_order, reveal_curves
from phenorisk.screening.models import ScreeningModels
from phenorisk.screening.patients import Patients
from sklearn.metrics import roc_auc_score

from support.project import SHARED, Project

CYCLES = ("2011_2012", "2013_2014", "2015_2016")
FOLDER = SHARED / "data/nhanes"


def as_patients(frame, features):
    columns = [
        frame[each.feature_id].map({level: at for at, level in enumerate(each.levels)})
        if each.levels
        else frame[each.feature_id]
        for each in features
    ]
    blank = np.zeros(len(frame), int)
    values = np.column_stack(columns).astype(float)
    return Patients(
        features,
        frame.person_id.to_numpy(),
        frame.diabetes.to_numpy() == 1,
        blank > 0,
        blank,
        values,
    )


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
        [(text,)] = self.project.rows("select models from int_screening_fits where stage = 'refit'")
        models = ScreeningModels.from_json(text)
        order = best_fixed_order(models.joint_bayes, as_patients(self.trained, models.features))
        rows = reveal_curves(
            models.joint_bayes, as_patients(self.scored, models.features), order, 0
        )
        return pd.DataFrame(rows, columns=["order", "n_items", "auroc"]).pivot(
            index="n_items", columns="order", values="auroc"
        )
