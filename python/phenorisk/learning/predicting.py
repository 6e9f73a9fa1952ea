"""Applying fitted models to the test people."""

from collections.abc import Iterator

import duckdb
import numpy as np
import pyarrow as pa
from scipy.special import expit

from phenorisk.engines.work import TASK, per_person
from phenorisk.evaluation.predicted import Predicted
from phenorisk.learning.fitting import KEYS, Row, by_task
from phenorisk.numerics.arrays import Floats
from phenorisk.numerics.boosting import boosted_risks
from phenorisk.training.people import People, Relation, StudyTables

PREDICTIONS = pa.schema([*KEYS, ("person_id", pa.int64()), ("risk", pa.float64())])


def fits_with_test_people(fits: Relation, tables: StudyTables) -> Iterator[tuple[Row, People]]:
    for database_id, task_id, rows in by_task(fits.filter("status = 'ok'")):
        people = People(tables, database_id, task_id, is_test=True)
        if len(people):
            yield from ((fit, people) for fit in rows)


@per_person(TASK, PREDICTIONS)
def predict_test_sets(
    session: duckdb.DuckDBPyConnection, fits: Relation, tables: StudyTables
) -> Iterator[pa.Table]:
    for fit, people in fits_with_test_people(fits, tables):
        keys = [pa.repeat(fit[name], len(people)) for name, _ in KEYS]
        yield pa.table([*keys, people.person_ids, risks(fit, people)], schema=PREDICTIONS)


def risks(fit: Row, people: People) -> Floats:
    """Sums run in a fixed order, so people with the same predictors tie exactly."""
    if fit["algorithm"] == "points":
        matrix = people.points(fit["design_id"])[:, None]
    else:
        features = people.predictors(fit["algorithm"], fit["predictor_kind"])
        matrix = features.only([each["predictor_id"] for each in fit["predictors"]]).matrix
    if fit["algorithm"] == "xgboost":
        return boosted_risks(fit["booster"], matrix)
    coefficients = np.array([each["coefficient"] for each in fit["predictors"]], float)
    return np.asarray(expit(fit["intercept"] + matrix @ coefficients))


def predict(fit: Row, people: People) -> Predicted:
    """A score is judged on its points, even if the fitted line slopes the wrong way."""
    own = risks(fit, people)
    ranks = people.points(fit["design_id"]).astype(float) if fit["algorithm"] == "points" else own
    return Predicted(own, ranks, people.has_outcome)
