"""Risks, and what to measure next, for test patients and for those with no label."""

from collections.abc import Iterator
from functools import partial

import duckdb
import numpy as np
import pyarrow as pa
from scipy.special import expit, logit

from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import DATABASE, per_person
from phenorisk.schemas import schema
from phenorisk.screening.models import BLOCK, ScreeningModels
from phenorisk.screening.patients import Patients, ScreeningTables
from phenorisk.training.people import Relation

_SCORED_BY_STAGE = {"train": "is_test", "refit": "has_diabetes is null", "saved": "true"}
RISKS = schema(
    text="database_id model_id",
    count="person_id",
    number="risk",
    flag="should_screen is_test is_synthetic",
)
NEXT_ITEMS = schema(
    text="database_id item",
    count="person_id rank",
    number="risk expected_bits cost bits_per_cost chance_decision_changes",
    flag="should_screen is_test is_synthetic",
)


def _scored(
    fits: Relation, tables: ScreeningTables
) -> Iterator[tuple[str, bool, ScreeningModels, Patients]]:
    """No patient is scored by a model that saw their label."""
    chosen = fits.select("database_id, is_synthetic, stage, models").order("database_id, stage")
    for database_id, is_synthetic, stage, text in chosen.fetchall():
        models = ScreeningModels.from_json(text)
        patients = tables.load(database_id, _SCORED_BY_STAGE[stage])
        yield database_id, is_synthetic, models, patients.with_features(models.features)


@per_person(DATABASE, RISKS)
def screening_risks(
    session: duckdb.DuckDBPyConnection, fits: Relation, tables: ScreeningTables
) -> Iterator[pa.Table]:
    with thread_pool(session) as pool:
        for database_id, is_synthetic, models, patients in _scored(fits, tables):
            for model_id, risks in models.risks(patients.values, pool.map).items():
                keys = [pa.repeat(each, len(risks)) for each in (database_id, model_id)]
                columns = [
                    patients.person_ids,
                    risks,
                    risks >= models.thresholds[model_id],
                    patients.is_test,
                    pa.repeat(is_synthetic, len(risks)),
                ]
                yield pa.table([*keys, *columns], schema=RISKS)


@per_person(DATABASE, NEXT_ITEMS)
def next_items(
    session: duckdb.DuckDBPyConnection, fits: Relation, tables: ScreeningTables
) -> Iterator[pa.Table]:
    with thread_pool(session) as pool:
        for database_id, is_synthetic, models, patients in _scored(fits, tables):
            blocks = [patients.take(slice(at, at + BLOCK)) for at in range(0, len(patients), BLOCK)]
            yield from pool.map(
                partial(rank_missing_items, database_id, models, is_synthetic=is_synthetic), blocks
            )


def rank_missing_items(
    database_id: str, models: ScreeningModels, patients: Patients, is_synthetic: bool = False
) -> pa.Table:
    model, threshold = models.joint_bayes, models.thresholds["joint_bayes"]
    is_missing = np.isnan(patients.values)
    state = model.gaussian.condition(model.transform(patients.values))
    bits, change = model.worth(state, is_missing, float(logit(threshold)))
    costs = np.array([each.cost for each in models.features])
    order = np.argsort(-bits / costs, axis=1, kind="stable")  # Known items are NaN, and sort last.
    person, place = np.nonzero(np.take_along_axis(is_missing, order, axis=1))
    item = order[person, place]
    risks = expit(model.log_odds_of(state))[person]
    columns = {
        "database_id": pa.repeat(database_id, len(item)),
        "item": pa.array([each.feature_id for each in models.features]).take(item),
        "person_id": patients.person_ids[person],
        "rank": place + 1,
        "risk": risks,
        "expected_bits": bits[person, item],
        "cost": costs[item],
        "bits_per_cost": bits[person, item] / costs[item],
        "chance_decision_changes": change[person, item],
        "should_screen": risks >= threshold,
        "is_test": patients.is_test[person],
        "is_synthetic": pa.repeat(is_synthetic, len(item)),
    }
    return pa.table(columns, schema=NEXT_ITEMS)
