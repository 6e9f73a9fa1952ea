"""One database's screening patients as a matrix, with NaN for what is not known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats, Integers, Outcomes
from phenorisk.numerics.rounding import round_bounds
from phenorisk.sql import literal
from phenorisk.training.people import Relation

_ENOUGH_NON_CASES = 200_000


@dataclass(frozen=True)
class Feature:
    """A `category` is stored as its position in `levels`, and a `flag` as 0 or 1."""

    feature_id: str
    feature_name: str
    kind: str
    levels: list[str]
    cost: float

    @property
    def n_levels(self) -> int:
        return 2 if self.kind == "flag" else len(self.levels)


@dataclass(frozen=True)
class Patients:
    """In the order of the split's hash, with the classes interleaved: any head is a fair sample."""

    features: list[Feature]
    person_ids: Integers
    has_outcome: Booleans
    is_test: Booleans
    folds: Integers
    values: Floats

    def __len__(self) -> int:
        return len(self.person_ids)

    def take(self, rows: Any) -> "Patients":
        return Patients(self.features, *(each[rows] for each in list(vars(self).values())[1:]))

    def head(self, size: int) -> "Patients":
        return self.take(slice(size))

    def clip_extremes(self, min_people: int) -> None:
        """Brings each number within round bounds. In place, as the matrix may fill the memory."""
        for own, feature in zip(self.values.T, self.features, strict=True):
            if feature.kind == "number" and len(known := own[~np.isnan(own)]):
                np.clip(own, *round_bounds(known, min_people), out=own)

    def thinned(self) -> tuple["Patients", Outcomes]:
        """Every case, and so many non-cases, weighted to stand for all, that more would add nothing."""
        others = np.flatnonzero(~self.has_outcome)
        kept = others[: max(_ENOUGH_NON_CASES, 3 * int(self.has_outcome.sum()))]
        rows = np.sort(np.concatenate([np.flatnonzero(self.has_outcome), kept]))
        thin = self if len(rows) == len(self) else self.take(rows)
        return thin, Outcomes(
            thin.has_outcome.astype(float), np.where(thin.has_outcome, 1, len(others) / len(kept))
        )

    def with_features(self, features: Sequence[Feature]) -> "Patients":
        """A feature or level that these patients' database lacks becomes missing."""
        if list(features) == self.features:
            return self
        own = {each.feature_id: (column, each) for column, each in enumerate(self.features)}
        values = np.full((len(self), len(features)), np.nan, order="F")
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
        return replace(self, features=list(features), values=values)


@dataclass(frozen=True)
class ScreeningTables:
    patients: Relation
    features: Relation
    values: Relation

    def load(self, database_id: str, condition: str) -> Patients:
        """Only the patients that meet the SQL `condition` are fetched."""
        here = f"database_id = {literal(database_id)}"
        listed = self.features.filter(here).order("feature_id")
        features = [
            Feature(
                row["feature_id"],
                row["feature_name"],
                row["kind"],
                row["levels"] or [],
                row["cost"],
            )
            for row in listed.to_arrow_table().to_pylist()
        ]
        chosen = self.patients.filter(f"{here} and ({condition})").select(
            "person_id, coalesce(has_diabetes, false) as has_outcome, coalesce(is_test, false) as is_test, "
            "coalesce(refit_fold, 0) as fold, (row_number() over (order by draw, person_id) - 1)::integer as row_index"
        )
        rows = chosen.order("row_index").to_arrow_table()
        values = np.full((len(rows), len(features)), np.nan, order="F")
        columns = listed.select(
            "feature_id, levels, (row_number() over (order by feature_id) - 1)::integer as column_index"
        )
        cells = (
            self.values.filter(here)
            .join(chosen.select("person_id, row_index"), "person_id")
            .join(columns, "feature_id")
            .select(
                "row_index, column_index, coalesce(value, list_position(levels, level) - 1)::double"
            )
        )
        for batch in cells.to_arrow_reader(1_000_000) if len(rows) else []:
            row, column, value = (each.to_numpy(zero_copy_only=False) for each in batch.columns)
            values[row, column] = value
        person_ids, has_outcome, is_test, folds, _ = (each.to_numpy() for each in rows.columns)
        return Patients(features, person_ids, has_outcome, is_test, folds, values)
