"""The matrix that a learner takes, and the people that it is fitted on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from threading import RLock
from typing import Any

import numpy as np
from scipy import sparse

from phenorisk.numerics.arrays import Booleans, Floats, Folds, Integers, Outcomes

_ENOUGH_NON_CASES = 200_000


@dataclass(frozen=True)
class Feature:
    """A predictor that may be unknown. A `category` is its position in `levels`, a `flag` 0 or 1."""

    feature_id: str
    feature_name: str
    kind: str
    levels: list[str]
    cost: float

    @property
    def n_levels(self) -> int:
        return 2 if self.kind == "flag" else len(self.levels)


@dataclass(frozen=True)
class Columns:
    """A sparse matrix with a row per example. `names` has each column's id and name, in order."""

    names: dict[str, str]
    matrix: Any

    @classmethod
    def beside(cls, parts: Sequence[Columns], n_rows: int) -> Columns:
        matrices = [part.matrix for part in parts] or [sparse.csr_array((n_rows, 0), dtype=np.int8)]
        names = {key: name for part in parts for key, name in part.names.items()}
        return cls(names, sparse.hstack(matrices, format="csr") if len(parts) > 1 else matrices[0])

    @property
    def n_holders(self) -> dict[str, int]:
        counts = np.bincount(self.matrix.indices, minlength=len(self.names))
        return dict(zip(self.names, counts.tolist(), strict=True))

    def only(self, ids: Sequence[str]) -> Columns:
        """Those columns in that order; one that no one here has is empty."""
        position = {each: column for column, each in enumerate(self.names)}
        n_rows, n_columns = self.matrix.shape
        parts = (self.matrix.data, self.matrix.indices, self.matrix.indptr)
        padded = sparse.csr_array(parts, shape=(n_rows, n_columns + 1))
        columns = np.array([position.get(each, n_columns) for each in ids], np.int32)
        return Columns({each: self.names.get(each, each) for each in ids}, padded[:, columns])


@dataclass(frozen=True)
class Predictors:
    """`values` has a column per feature, with NaN for unknown. For an indicator, no record means no."""

    features: list[Feature]
    values: Floats
    indicators: Columns
    _memory: dict[str, Any] = field(default_factory=dict, init=False, repr=False)
    _lock: Any = field(default_factory=RLock, init=False, repr=False)

    @classmethod
    def of(cls, features: list[Feature], values: Floats) -> Predictors:
        return cls(features, values, Columns.beside([], len(values)))

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: Any) -> Predictors:
        indicators = replace(self.indicators, matrix=self.indicators.matrix[rows])
        return Predictors(self.features, self.values[rows], indicators)

    def bands(self) -> Any:
        """A sparse column for each feature's levels or fifths, and one for its being unknown."""
        parts = []
        for feature, values in zip(self.features, self.values.T, strict=True):
            band = values
            if feature.kind == "number" and len(known := values[~np.isnan(values)]):
                band = np.searchsorted(np.quantile(known, [0.2, 0.4, 0.6, 0.8]), values)
            column = np.where(np.isnan(values), 0, band + 1).astype(np.int32)
            parts.append(
                sparse.csr_array((np.ones(len(self), np.int8), (np.arange(len(self)), column)))
            )
        return sparse.hstack(parts, format="csr")

    def once[Shared](self, name: str, compute: Callable[[], Shared]) -> Shared:
        """For work that several designs on these same predictors would each repeat."""
        with self._lock:
            entry = self._memory.setdefault(name, {"lock": RLock()})
        with entry["lock"]:
            if "value" not in entry:
                entry["value"] = compute()
        value: Shared = entry["value"]
        return value

    def as_features(self, features: Sequence[Feature]) -> Predictors:
        """Just those, indicators too. A feature or level that this database lacks is unknown."""
        if list(features) == self.features:
            return self
        own = {each.feature_id: (column, each) for column, each in enumerate(self.features)}
        values = np.full((len(self), len(features)), np.nan, order="F")
        # An id such as phenotype:1152 is an indicator's even where no one has it.
        ids = [each.feature_id for each in features]
        flags = [at for at, each in enumerate(ids) if each.startswith(("phenotype:", "code:"))]
        values[:, flags] = self.indicators.only([ids[at] for at in flags]).matrix.toarray()
        for column, wanted in enumerate(features):
            position, found = own.get(wanted.feature_id, (0, None))
            if found is None or (found.kind == "category") != (wanted.kind == "category"):
                continue
            source = self.values[:, position]
            if wanted.kind == "category":
                codes = [
                    wanted.levels.index(each) if each in wanted.levels else np.nan
                    for each in found.levels
                ]
                source = np.array([*codes, np.nan])[np.nan_to_num(source, nan=-1).astype(int)]
            elif wanted.kind == "flag":
                source = np.where((source == 0) | (source == 1), source, np.nan)
            values[:, column] = source
        return Predictors.of(list(features), values)


@dataclass(frozen=True)
class Training:
    """In the order of the split's hash, with the classes interleaved: any head is a fair sample."""

    predictors: Predictors
    has_outcome: Booleans
    weights: Floats
    folds: Integers
    # Some indicators are gone, as hardly any of their holders is observed to the end.
    lost_predictors: bool = False

    def __len__(self) -> int:
        return len(self.has_outcome)

    @property
    def features(self) -> list[Feature]:
        return self.predictors.features

    @property
    def values(self) -> Floats:
        return self.predictors.values

    @property
    def outcomes(self) -> Outcomes:
        return Outcomes(self.weights * self.has_outcome, self.weights)

    def take(self, rows: Any) -> Training:
        return Training(
            self.predictors.take(rows), self.has_outcome[rows], self.weights[rows], self.folds[rows]
        )

    def head(self, size: int) -> Training:
        return self if size >= len(self) else self.take(slice(size))

    def in_folds(self, matrix: Any) -> Folds:
        return Folds(matrix, self.has_outcome, self.folds, self.weights)

    def thinned(self) -> Training:
        """Every case, and so many non-cases, weighted to stand for all, that more would add nothing."""
        others = np.flatnonzero(~self.has_outcome)
        kept = others[: max(_ENOUGH_NON_CASES, 3 * int(self.has_outcome.sum()))]
        if len(kept) == len(others):
            return self
        thin = self.take(np.sort(np.concatenate([np.flatnonzero(self.has_outcome), kept])))
        return replace(
            thin, weights=thin.weights * np.where(thin.has_outcome, 1, len(others) / len(kept))
        )
