"""What each predictor adds to a person's log odds in XGBoost. Linear models do this in SQL."""

from collections.abc import Iterator

import duckdb
import numpy as np
import pyarrow as pa

from phenorisk.engines.work import TASK, per_person
from phenorisk.numerics.boosting import contributions
from phenorisk.schemas import schema
from phenorisk.training.people import People, Relation, StudyTables

_KEYS = "development_database_id database_id task_id design_id"
CONTRIBUTIONS = schema(text=f"{_KEYS} predictor_id", count="person_id", number="contribution")


@per_person(TASK, CONTRIBUTIONS)
def boosted_contributions(
    session: duckdb.DuckDBPyConnection, tables: StudyTables, *, models: Relation
) -> Iterator[pa.Table]:
    boosted = models.filter("algorithm = 'xgboost' and status = 'ok'").to_arrow_table().to_pylist()
    for database_id, task_id in tables.people.select("database_id, task_id").distinct().fetchall():
        people = People(tables, database_id, task_id, None)
        for fit in boosted:
            if fit["task_id"] == task_id and (fit["is_saved"] or fit["database_id"] == database_id):
                ids = [each["predictor_id"] for each in fit["predictors"]]
                shares = contributions(
                    fit["booster"],
                    people.predictors("xgboost", fit["predictor_kind"]).only(ids).matrix,
                    [at for at, each in enumerate(ids) if each == "age"],
                )
                person, column = np.nonzero(shares)
                keys = [
                    pa.repeat(each, len(person))
                    for each in (fit["database_id"], database_id, task_id, fit["design_id"])
                ]
                columns = [
                    pa.array([*ids, "intercept"]).take(column),
                    people.person_ids[person],
                    shares[person, column],
                ]
                yield pa.table([*keys, *columns], schema=CONTRIBUTIONS)
