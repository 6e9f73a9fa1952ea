"""One task's training or test people in one database, and their predictors."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import duckdb
import numpy as np

from phenorisk.numerics.arrays import Booleans, Integers
from phenorisk.sql import literal
from phenorisk.training.features import Features

Relation = duckdb.DuckDBPyRelation


@dataclass(frozen=True)
class StudyTables:
    people: Relation
    phenotypes: Relation
    codes: Relation
    scores: Relation | None = None


def of_task(relation: Relation, database_id: str, task_id: str) -> Relation:
    return relation.filter(f"database_id = {literal(database_id)} and task_id = {literal(task_id)}")


class People:
    """Only the chosen side of the split is ever fetched, in order of person id. None is both."""

    def __init__(
        self, tables: StudyTables, database_id: str, task_id: str, is_test: bool | None
    ) -> None:
        self._tables = tables
        self._predictors: dict[tuple[str, str], Features] = {}
        self._task = (database_id, task_id)
        self._chosen = of_task(tables.people, database_id, task_id).filter(
            "true" if is_test is None else f"is_test = {is_test}"
        )
        self._rows = self._chosen.order("person_id").to_arrow_table().combine_chunks()
        self.person_ids: Integers = self._rows["person_id"].to_numpy()
        self.has_outcome: Booleans = self._rows["has_outcome"].to_numpy()

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def folds(self) -> Integers:
        return np.asarray(self._rows["fold"])

    @property
    def ages(self) -> Integers:
        return np.asarray(self._rows["age"])

    @property
    def sexes(self) -> Any:
        return np.asarray(self._rows["sex"]).astype(str)

    def predictors(self, algorithm: str, kind: str) -> Features:
        """Everything that a design may use, before any choice is made from the data."""
        if (algorithm, kind) not in self._predictors:
            self._predictors[algorithm, kind] = self._assemble(algorithm, kind)
        return self._predictors[algorithm, kind]

    def _assemble(self, algorithm: str, kind: str) -> Features:
        ages = self.ages
        parts = [
            Features.levels("age", ages // 5 * 5)
            if algorithm == "lasso"
            else Features.number("age", ages),
            Features.levels("sex", self._rows["sex"].combine_chunks()),
        ]
        if kind in ("phenotypes", "both"):
            parts.append(self._phenotypes)
        if kind in ("codes", "both"):
            parts.append(self._codes)
        return Features.beside(parts)

    def points(self, score_id: str) -> Integers:
        assert self._tables.scores is not None
        scores = of_task(self._tables.scores, *self._task).filter(f"score_id = {literal(score_id)}")
        chosen = scores.join(self._chosen.select("person_id"), "person_id", how="semi")
        return np.asarray(chosen.order("person_id").select("points").fetchnumpy()["points"])

    @cached_property
    def _phenotypes(self) -> Features:
        return self._indicators("phenotype", self._tables.phenotypes, "cohort_id")

    @property
    def _codes(self) -> Features:
        return self._indicators("code", self._tables.codes, "concept_id")

    def _indicators(self, kind: str, relation: Relation, key: str) -> Features:
        pairs = relation.join(self._chosen.select("snapshot_id"), "snapshot_id", how="semi")
        table = pairs.select("snapshot_id", key).to_arrow_table()
        subjects = self._rows["snapshot_id"].to_numpy()
        row_of = np.zeros(subjects.max(initial=0) + 1, np.int32)
        row_of[subjects] = np.arange(len(subjects))
        return Features.indicators(
            kind, row_of[table["snapshot_id"].to_numpy()], table[key], len(self)
        )
