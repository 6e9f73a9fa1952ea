"""Learners on sparse columns: the indicators, and each feature as a number, bins or levels."""

from itertools import compress
from typing import Any

import numpy as np
from scipy import sparse

from phenorisk.learning.learner import Learner, intercept_term
from phenorisk.learning.predictors import Columns, Feature, Predictors, Training
from phenorisk.numerics.arrays import Floats, Integers
from phenorisk.schemas import Row

_LEVEL_NAMES = {"sex:female": "Female", "sex:unknown": "Sex unknown or other"}


def levels_of(names: dict[str, str], level: Floats) -> Columns:
    """A one in the column that `level` numbers, and none where it is unknown."""
    rows = np.flatnonzero(~np.isnan(level)).astype(np.int32)
    cells = (np.ones(len(rows), np.int8), (rows, level[rows].astype(np.int32)))
    return Columns(names, sparse.csr_array(cells, shape=(len(level), len(names))))


def number_of(feature: Feature, values: Floats) -> Columns:
    """Zeros are stored too, since an absent entry is unknown."""
    is_known = ~np.isnan(values)
    is_whole = ((values == np.floor(values)) & (np.abs(values) < 2**31)).all()
    data: Floats | Integers = values.astype(np.int32) if is_whole else values[is_known]
    parts = (data, np.zeros(len(data), np.int32), np.append(0, is_known.cumsum()).astype(np.int32))
    matrix = sparse.csr_array(parts, shape=(len(values), 1))
    return Columns({feature.feature_id: feature.feature_name}, matrix)


class SparseLearner(Learner):
    """Its state lists its columns as `predictors`, each with a `coefficient` or a `gain_share`."""

    def numbers(self, feature: Feature, values: Floats) -> list[Columns]:
        """How a feature that is no category is given to it."""
        raise NotImplementedError

    def encoded(self, X: Predictors) -> Columns:
        parts = []
        for feature, values in zip(X.features, X.values.T, strict=True):
            if feature.kind == "category":
                ids = {f"{feature.feature_id}:{level}": level for level in feature.levels}
                names = {
                    key: _LEVEL_NAMES.get(key, f"{feature.feature_name}: {level}")
                    for key, level in ids.items()
                }
                parts.append(levels_of(names, values))
            else:
                parts += self.numbers(feature, values)
        return Columns.beside([*parts, X.indicators], len(X))

    def usable(self, training: Training) -> Columns:
        """Without the reference levels, and indicators so rare or so common that they single people out."""
        columns, least = self.encoded(training.predictors), self.settings["min_predictor_people"]
        counts, numbers = columns.n_holders, {each.feature_id for each in training.features}
        age_bins = [each for each in counts if each.startswith("age:") and each[4:].isdigit()]
        references = ("sex:male", max(age_bins, key=counts.__getitem__, default=None))
        kept = (key for key, count in counts.items() if count >= least and key not in references)
        most = len(training) - least
        return columns.only([each for each in kept if each in numbers or counts[each] <= most])

    def matrix(self, X: Predictors) -> Any:
        ids = [each["predictor_id"] for each in self.state_["predictors"]]
        held = X.indicators.only([each for each in ids if each in X.indicators.names])
        return self.encoded(Predictors(X.features, X.values, held)).only(ids).matrix

    @property
    def names(self) -> dict[str, str]:
        names = {each["predictor_id"]: each["predictor_name"] for each in self.state_["predictors"]}
        return names | {"intercept": "Intercept"}

    def terms(self) -> list[Row]:
        terms = [
            each
            | {"is_used": bool(each["coefficient"] or each["gain_share"]) and "same_as" not in each}
            for each in self.state_["predictors"]
        ]
        intercept = self.state_["intercept"]
        return terms if intercept is None else [*terms, intercept_term(intercept)]

    def lacking(self, X: Predictors) -> list[str]:
        known = list(compress(X.features, ~np.isnan(X.values).all(axis=0)))
        numbers = {each.feature_id for each in known if each.kind != "category"}
        levels = {f"{each.feature_id}:{level}" for each in known for level in each.levels}
        held = numbers | levels | X.indicators.names.keys()
        used = (each["predictor_id"] for each in self.terms() if each["is_used"])
        return [each for each in used if each not in held and self.column_of(each) not in numbers]

    def column_of(self, predictor_id: str) -> str:
        """The number that a predictor is made from, such as a band of age; a level stands for itself."""
        column, _, part = predictor_id.rpartition(":")
        is_made = column in self.state_.get("scales", {}) or (column == "age" and part.isdigit())
        return column if is_made else predictor_id


def listed(names: dict[str, str], weight: str, values: Floats) -> list[Row]:
    """The `predictors` of a state."""
    return [
        {"predictor_id": key, "coefficient": None, "gain_share": None, "predictor_name": name}
        | {weight: value}
        for (key, name), value in zip(names.items(), values.tolist(), strict=True)
    ]
