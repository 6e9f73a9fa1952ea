"""A database's fitted screening models, and their JSON form."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import xgboost as xgb
from scipy.special import expit

from phenorisk.learners.joint_bayes import JointModel
from phenorisk.learners.lasso_best import LassoModel, Term
from phenorisk.numerics.arrays import Floats, Mapper
from phenorisk.numerics.joint_gaussian import JointGaussian
from phenorisk.numerics.naive_bayes import Evidence
from phenorisk.screening.patients import Feature

BLOCK = 20_000


@dataclass(frozen=True)
class BayesModel:
    base_log_odds: float
    scale: float
    columns: list[int]
    evidence: list[Evidence]

    def log_odds(self, values: Floats) -> Floats:
        total = np.zeros(len(values))
        for column, evidence in zip(self.columns, self.evidence, strict=True):
            total += evidence.of(values[:, column])
        return self.base_log_odds + self.scale * total


@dataclass(frozen=True)
class BoostedModel:
    booster: str
    n_levels: list[int]  # Of categories, which get a column per level; 0 for the rest.
    columns: list[int]

    @cached_property
    def _trees(self) -> xgb.Booster:
        return xgb.Booster({"nthread": 1}, model_file=bytearray(self.booster, "utf-8"))

    def log_odds(self, values: Floats) -> Floats:
        matrix = one_hot(values, self.n_levels)
        return np.asarray(self._trees.inplace_predict(matrix, predict_type="margin"), float)


def one_hot(values: Floats, n_levels: list[int]) -> Any:
    """A missing category stays missing in each of its columns."""
    source = [
        (column, level) for column, count in enumerate(n_levels) for level in range(count) or [None]
    ]
    matrix = np.empty((len(values), len(source)), np.float32, order="F")
    for at, (column, level) in enumerate(source):
        own = values[:, column]
        matrix[:, at] = own if level is None else np.where(np.isnan(own), np.nan, own == level)
    return matrix


Model = BayesModel | LassoModel | BoostedModel | JointModel


@dataclass(frozen=True)
class ScreeningModels:
    features: list[Feature]
    naive_bayes_all: BayesModel
    naive_bayes_selected: BayesModel
    lasso_best: LassoModel
    lasso_sparse: LassoModel
    gbm: BoostedModel
    joint_bayes: JointModel
    thresholds: dict[str, float]  # Screen at or above this risk.

    def risks(self, values: Floats, mapper: Mapper = map) -> dict[str, Floats]:
        blocks = [values[at : at + BLOCK] for at in range(0, max(len(values), 1), BLOCK)]
        return {
            name: expit(np.concatenate(list(mapper(self[name].log_odds, blocks))))
            for name in MODEL_IDS
        }

    def __getitem__(self, model_id: str) -> Model:
        model: Model = getattr(self, model_id)
        return model

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=np.ndarray.tolist)

    @classmethod
    def from_json(cls, text: str) -> "ScreeningModels":
        data = json.loads(text)

        def nested(model_id: str, model: Any, key: str, part: Any) -> Any:
            return model(**data[model_id] | {key: [part(**each) for each in data[model_id][key]]})

        gaussian = JointGaussian(
            **{key: np.array(each) for key, each in data["joint_bayes"]["gaussian"].items()}
        )
        return cls(
            [Feature(**each) for each in data["features"]],
            nested("naive_bayes_all", BayesModel, "evidence", Evidence),
            nested("naive_bayes_selected", BayesModel, "evidence", Evidence),
            nested("lasso_best", LassoModel, "terms", Term),
            nested("lasso_sparse", LassoModel, "terms", Term),
            BoostedModel(**data["gbm"]),
            JointModel(**data["joint_bayes"] | {"gaussian": gaussian}),
            data["thresholds"],
        )


MODEL_IDS = (
    "naive_bayes_all",
    "naive_bayes_selected",
    "lasso_best",
    "lasso_sparse",
    "gbm",
    "joint_bayes",
)
