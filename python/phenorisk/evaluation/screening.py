"""Judging every way of screening on the test set."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import duckdb
import numpy as np
import pyarrow as pa

from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import DATABASE, per_group
from phenorisk.evaluation.figures import ASSESSMENTS, step_rows
from phenorisk.evaluation.hiding import MECHANISMS, SHARES, hide
from phenorisk.evaluation.predicted import Predicted, auroc_row
from phenorisk.evaluation.revealing import MAX_PEOPLE, reveal_curves
from phenorisk.learning.fitting import Row
from phenorisk.numerics.arrays import Booleans, Floats, Mapper
from phenorisk.numerics.roc import Roc
from phenorisk.numerics.rounding import RISK_GRID, round_cuts
from phenorisk.schemas import rows_of, schema
from phenorisk.screening.models import ScreeningModels
from phenorisk.screening.patients import Patients, ScreeningTables
from phenorisk.screening.validating import assess_screening
from phenorisk.sql import literal
from phenorisk.training.people import Relation

_AUROC = "auroc auroc_lower auroc_upper"
_SIZES = "n_people n_outcomes"
_PEOPLE_FOR_HIDING = 15_000
_MAX_STEPS = 50
EVALUATIONS = schema(
    text="database_id",
    performance=rows_of(
        text="model_id direction coarse_figures",
        count=f"{_SIZES} n_people_in_test_set n_people_available n_cases_found n_false_alarms n_false_alarms_at_80",
        number=f"{_AUROC} threshold",
    ),
    roc=rows_of(
        text="model_id", count=f"{_SIZES} n_cases_found n_false_alarms", number="threshold"
    ),
    at_volume=rows_of(
        text="guideline_id model_id",
        count=f"{_SIZES} n_cases_by_guideline n_people_other_by_guideline",
        number="n_cases_found",
    ),
    by_knowledge=rows_of(
        text="model_id coarse_figures", count=f"quarter {_SIZES}", number=f"{_AUROC} share_known"
    ),
    hidden=rows_of(
        text="model_id mechanism coarse_figures", count=_SIZES, number=f"share_hidden {_AUROC}"
    ),
    assessments=pa.list_(pa.struct(ASSESSMENTS)),
    revealed=rows_of(text="item_order", count=f"n_items {_SIZES}", number="auroc"),
)


@dataclass(frozen=True)
class Screen:
    """How a rule ranks the patients, NaN where it cannot, and whom it sends for a test."""

    kind: str
    scores: Floats
    is_screened: Booleans
    n_available: int
    threshold: float | None = None
    sign: int = 1

    def predicted(self, has_outcome: Booleans) -> Predicted:
        everyone = Predicted(self.scores, self.scores, has_outcome, self.kind == "guideline")
        return everyone.take(~np.isnan(self.scores))

    def counts(self, has_outcome: Booleans) -> tuple[int, int]:
        """The cases, and the non-cases, that it sends."""
        return int((self.is_screened & has_outcome).sum()), int(
            (self.is_screened & ~has_outcome).sum()
        )


@per_group(DATABASE, EVALUATIONS)
def evaluate_screening(
    session: duckdb.DuckDBPyConnection,
    fits: Relation,
    guidelines: Relation,
    tables: ScreeningTables,
    *,
    settings: Relation,
) -> pa.Table:
    [options] = settings.to_arrow_table().to_pylist()
    rows = []
    with thread_pool(session) as pool:
        for fit in fits.filter("stage = 'train'").order("database_id").to_arrow_table().to_pylist():
            patients = tables.load(fit["database_id"], "is_test")
            if 0 < patients.has_outcome.sum() < len(patients):
                here = guidelines.filter(f"database_id = {literal(fit['database_id'])} and is_test")
                rows.append(
                    _evaluate(fit, patients, _guideline_screens(here, patients), options, pool.map)
                )
    return pa.Table.from_pylist(rows, EVALUATIONS)


def _guideline_screens(flags: Relation, patients: Patients) -> dict[str, Screen]:
    screens = {}
    position = np.argsort(np.argsort(patients.person_ids))
    for (model_id,) in flags.select("model_id").distinct().order("model_id").fetchall():
        own = (
            flags.filter(f"model_id = {literal(model_id)}")
            .order("person_id")
            .select("score, should_screen, has_inputs")
        )
        scores, is_screened, has_inputs = (
            each.to_numpy()[position] for each in own.to_arrow_table().columns
        )
        if has_inputs.any():
            screens[model_id] = Screen(
                "guideline", scores.astype(float), is_screened, int(has_inputs.sum())
            )
    return screens


def _evaluate(
    fit: Row, patients: Patients, guidelines: dict[str, Screen], options: Row, mapper: Mapper
) -> Row:
    screens, result = dict(guidelines), {"database_id": fit["database_id"]}
    min_cell, seed, has_outcome = (
        options["min_cell_count"],
        options["random_seed"],
        patients.has_outcome,
    )
    if fit["status"] == "ok":
        models = ScreeningModels.from_json(fit["models"])
        patients = patients.with_features(models.features)
        fitted = {
            name: Screen(
                "model", each, each >= models.thresholds[name], len(each), models.thresholds[name]
            )
            for name, each in models.risks(patients.values, mapper).items()
        }
        screens |= fitted | _factor_screens(json.loads(fit["factors"]), patients)
        predicted, rules = (
            {name: each.predicted(has_outcome) for name, each in group.items()}
            for group in (fitted, guidelines)
        )
        sample = patients.head(MAX_PEOPLE)
        sizes = {"n_people": len(sample), "n_outcomes": sample.has_outcome.sum()}
        result |= {
            "assessments": assess_screening(
                fit["database_id"], predicted, rules, patients, min_cell, mapper
            ),
            "by_knowledge": list(_by_knowledge(predicted, patients, min_cell)),
            "hidden": _with_hidden_values(
                models, patients.head(_PEOPLE_FOR_HIDING), seed, min_cell, mapper
            ),
            "revealed": [
                sizes | {"item_order": name, "n_items": count, "auroc": area}
                for name, count, area in reveal_curves(
                    models.joint_bayes, sample, json.loads(fit["fixed_order"]), seed
                )
            ],
        }
    volumes = {name: each.counts(has_outcome) for name, each in guidelines.items()}
    judged = list(
        mapper(lambda name: _judge(name, screens[name], has_outcome, volumes, min_cell), screens)
    )
    return result | {
        key: [row for each in judged for row in each[key]]
        for key in ("performance", "roc", "at_volume")
    }


def _factor_screens(factors: dict[str, tuple[int, float]], patients: Patients) -> dict[str, Screen]:
    screens = {}
    for own, feature in zip(patients.values.T, patients.features, strict=True):
        if feature.feature_id in factors:
            sign, threshold = factors[feature.feature_id]
            screens[f"factor:{feature.feature_id}"] = Screen(
                "factor",
                sign * own,
                sign * own >= threshold,
                int((~np.isnan(own)).sum()),
                sign * threshold,
                sign,
            )
    return screens


def _judge(
    model_id: str,
    screen: Screen,
    has_outcome: Booleans,
    volumes: dict[str, tuple[int, int]],
    min_cell: int,
) -> Row:
    """A single factor is judged on those who have it, but at a set volume it must find everyone's cases."""
    predicted, key = screen.predicted(has_outcome), {"model_id": model_id}
    n_found, n_false = screen.counts(has_outcome)
    summary = key | auroc_row(predicted, min_cell) | {
        "n_people_in_test_set": len(has_outcome),
        "n_people_available": screen.n_available,
        "threshold": screen.threshold,
        "direction": "at or above" if screen.sign > 0 else "at or below",
        "n_cases_found": n_found,
        "n_false_alarms": n_false,
    }  # fmt: skip
    if not predicted.has_both:
        return {"performance": [summary], "roc": [], "at_volume": []}
    roc = Roc.of(predicted.ranks, predicted.has_outcome)
    grid = (
        RISK_GRID if screen.kind == "model" else round_cuts(predicted.ranks, min_cell, _MAX_STEPS)
    )
    everyone = (
        roc
        if len(predicted.ranks) == len(has_outcome)
        else Roc.of(np.nan_to_num(screen.scores, nan=-np.inf), has_outcome)
    )
    return {
        "performance": [summary | {"n_false_alarms_at_80": roc.false_alarms_at(0.8)}],
        "roc": [key | predicted.sizes | row for row in step_rows(roc, grid, screen.sign)],
        "at_volume": [
            key
            | {
                "guideline_id": name,
                "n_people": len(has_outcome),
                "n_outcomes": has_outcome.sum(),
                "n_cases_by_guideline": cases,
                "n_people_other_by_guideline": others,
                "n_cases_found": everyone.cases_among(cases + others),
            }
            for name, (cases, others) in volumes.items()
        ],
    }


def _by_knowledge(
    predicted: dict[str, Predicted], patients: Patients, min_cell: int
) -> Iterator[Row]:
    """In quarters by the share of features known; ties can merge quarters."""
    known = np.mean(~np.isnan(patients.values), axis=1)
    quarters = np.searchsorted(np.quantile(known, [0.25, 0.5, 0.75]), known, "left") + 1
    for quarter, (model_id, own) in product(np.unique(quarters), predicted.items()):
        rows = quarters == quarter
        key = {"model_id": model_id, "quarter": quarter, "share_known": known[rows].mean()}
        yield key | auroc_row(own.take(rows), min_cell)


def _with_hidden_values(
    models: ScreeningModels, patients: Patients, seed: int, min_cell: int, mapper: Mapper
) -> list[Row]:
    def judge(case: tuple[str, float]) -> list[Row]:
        return [
            auroc_row(Predicted(risks, risks, patients.has_outcome), min_cell)
            | {"model_id": model_id, "mechanism": case[0], "share_hidden": case[1]}
            for model_id, risks in models.risks(hide(patients, *case, seed)).items()
        ]

    return [
        row for rows in mapper(judge, [("none", 0), *product(MECHANISMS, SHARES)]) for row in rows
    ]
