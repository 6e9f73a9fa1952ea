"""Some of a task's examples in one database, and their predictors."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import duckdb
import numpy as np
import pyarrow.compute as pc
from scipy import sparse

from phenorisk.learning.predictors import Columns, Feature, Predictors, Training
from phenorisk.numerics.arrays import Booleans, Floats, Integers
from phenorisk.numerics.balancing import balanced
from phenorisk.schemas import Row
from phenorisk.sql import literal

Relation = duckdb.DuckDBPyRelation

# The catalogue's families that each `predictor_kind` of a design stands for.
_FAMILIES = {
    "none": ("demographic",),
    "phenotypes": ("demographic", "phenotype"),
    "codes": ("demographic", "code"),
    "both": ("demographic", "phenotype", "code"),
    "features": ("feature",),
    "standard": ("column",),
    "score": ("points",),
}


@dataclass(frozen=True)
class Tables:
    examples: Relation
    catalogue: Any = None
    values: Any = None

    @classmethod
    def of(cls, examples: Any, catalogue: Any, values: Any) -> Tables:
        """Spark ships each column to its executors, so the values' readable ids stay behind."""
        return cls(
            examples, catalogue, values.select("snapshot_id", "family", "source_id", "value")
        )


def of_task(relation: Relation, database_id: str, task_id: str) -> Relation:
    return relation.filter(f"database_id = {literal(database_id)} and task_id = {literal(task_id)}")


class Examples:
    """Only the named samples are ever fetched, so a fit cannot see a test row."""

    def __init__(
        self, tables: Tables, database_id: str, task_id: str, *samples: str, everyone: bool = False
    ) -> None:
        """Those whom `labels` leaves out are only scored, which asks for `everyone`."""
        self._tables, self.database_id, self.task_id = tables, database_id, task_id
        wanted = (
            f"sample in ({', '.join(map(literal, samples))}) and ({everyone} or not is_left_out)"
        )
        chosen = of_task(tables.examples, database_id, task_id).filter(wanted)
        self.key = {"database_id": database_id, "task_id": task_id}
        self._chosen = chosen.select("snapshot_id")
        self.rows = chosen.order("draw, person_id, index_date").to_arrow_table().combine_chunks()
        self.has_outcome: Booleans = self.rows["has_outcome"].fill_null(False).to_numpy()
        self.weights: Floats = self.rows["weight"].fill_null(1).to_numpy()
        self._snapshots: Integers = self.rows["snapshot_id"].to_numpy()
        people, persons = np.unique(self.rows["person_id"].to_numpy(), return_inverse=True)
        self.persons: Integers | None = persons if len(people) < len(persons) else None
        self._loaded: dict[Any, Any] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def rows_of(self, snapshot_ids: Any) -> Integers:
        if "rows" not in self._loaded:
            self._loaded["rows"] = np.zeros(self._snapshots.max(initial=0) + 1, np.int32)
            self._loaded["rows"][self._snapshots] = np.arange(len(self))
        return np.asarray(self._loaded["rows"][np.asarray(snapshot_ids)])

    def by_model(self, relation: Relation, key: str, columns: str) -> dict[str, list[Any]]:
        """For each `key` of the task's test rows, those `columns` in the order of the examples."""
        own, found = of_task(relation, self.database_id, self.task_id), {}
        for (name,) in own.select(key).distinct().order(key).fetchall():
            rows = own.filter(f"{key} = {literal(name)}").select(f"snapshot_id, {columns}")
            rows = rows.join(self._chosen, "snapshot_id", how="semi")
            snapshots, *values = rows.fetchnumpy().values()
            in_order = np.argsort(self.rows_of(snapshots))
            found[name] = [np.asarray(each)[in_order] for each in values]
        return found

    def all_with(self, X: Predictors) -> Training:
        return Training(X, self.has_outcome, self.weights, np.asarray(self.rows["fold"]))

    def training(self, X: Predictors, min_people: int = 1) -> Training:
        """Those whose outcome is known, weighted to stand for all."""
        if self.persons is None and self.weights.all():
            return self.all_with(X)
        return X.once(f"training {min_people}", lambda: self._known(X, min_people))

    def _known(self, X: Predictors, min_people: int) -> Training:
        flags, is_known = X.indicators, self.weights > 0
        weights, is_lost = self.weights, np.zeros(len(flags.names), bool)
        if not is_known.all():
            days = self.rows["days_at_risk"].to_numpy()
            if self.rows["index_date"].null_count:
                weights, _ = balanced(X.bands(), self.has_outcome, days, weights)
            else:
                weights, is_lost = balanced(flags.matrix, self.has_outcome, days, weights)
        is_kept = ~is_lost
        if self.persons is not None:
            # An indicator needs so many people, however many examples each of them has.
            owners = sparse.csr_array((is_known * 1.0, (self.persons, np.arange(len(self)))))
            is_kept &= ((owners @ flags.matrix) > 0).sum(axis=0) >= min_people
        kept = flags if is_kept.all() else flags.only(list(compress(flags.names, is_kept)))
        everyone = replace(self.all_with(Predictors(X.features, X.values, kept)), weights=weights)
        return replace(everyone.take(np.flatnonzero(is_known)), lost_predictors=bool(is_lost.any()))

    def predictors(self, design: Row) -> Predictors:
        """Everything that a design may use, before any choice is made from the data."""
        kind, listed = design["predictor_kind"], design.get("predictor_ids")
        if kind == "score":
            listed = f"points:{design['design_id']}"
        key, wanted = (kind, listed), None if listed is None else set(listed.split("; "))
        if key not in self._loaded:
            first, *others = _FAMILIES[kind]
            indicators = Columns.beside([self._indicators(each) for each in others], len(self))
            if wanted is not None:
                indicators = indicators.only([each for each in indicators.names if each in wanted])
            self._loaded[key] = Predictors(
                *self._features(first, wanted if kind == "score" else None), indicators
            )
        predictors: Predictors = self._loaded[key]
        return predictors

    def _catalogue(self, family: str) -> Any:
        return self._tables.catalogue.filter(
            f"database_id = {literal(self.database_id)} and family = '{family}'"
        )

    def _values(self, family: str) -> Any:
        return self._tables.values.filter(f"family = '{family}'").join(
            self._chosen, "snapshot_id", how="semi"
        )

    def _features(self, family: str, listed: Collection[str] | None) -> tuple[list[Feature], Any]:
        if family not in self._loaded:
            listed_rows = self._catalogue(family).order("source_id")
            described = listed_rows.select(
                "predictor_id, predictor_name, kind, coalesce(levels, []), cost"
            )
            features = [Feature(*row) for row in described.fetchall()]
            # A feature's `source_id` is its place in the catalogue.
            values = np.full((len(self), len(features)), np.nan, order="F")
            cells = self._values(family).select("snapshot_id, source_id, value")
            for batch in cells.to_arrow_reader(1_000_000) if len(self) else []:
                snapshot, place, value = (
                    each.to_numpy(zero_copy_only=False) for each in batch.columns
                )
                values[self.rows_of(snapshot), place - 1] = value
            self._loaded[family] = features, values
        features, values = self._loaded[family]
        if listed is None:
            return features, values
        kept = [at for at, each in enumerate(features) if each.feature_id in listed]
        return [features[at] for at in kept], values[:, kept]

    def _indicators(self, family: str) -> Columns:
        """A column for each that someone here has, in order of id."""
        if family not in self._loaded:
            pairs = self._values(family).select("snapshot_id, source_id").to_arrow_table()
            held = pc.unique(pairs["source_id"]).sort()
            cells = (
                self.rows_of(pairs["snapshot_id"]),
                pc.index_in(pairs["source_id"], held).to_numpy(),
            )
            matrix = sparse.csr_array((np.ones(len(pairs), np.int8), cells), (len(self), len(held)))
            listed = self._catalogue(family).select("source_id, predictor_id, predictor_name")
            named = {source: (key, name) for source, key, name in listed.fetchall()}
            self._loaded[family] = Columns(dict(named[each] for each in held.to_pylist()), matrix)
        columns: Columns = self._loaded[family]
        return columns
