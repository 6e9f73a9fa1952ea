"""Judging every way of screening on the test set."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import duckdb
import numpy as np
import pyarrow as pa

from phenorisk.engines.work import DATABASE, per_group
from phenorisk.numerics.arrays import Booleans, Floats, Mapper
from phenorisk.numerics.discrimination import auroc_columns
from phenorisk.numerics.roc import Roc
from phenorisk.screening.hiding import MECHANISMS, SHARES, hide
from phenorisk.screening.models import ScreeningModels
from phenorisk.screening.patients import Patients, ScreeningTables
from phenorisk.screening.revealing import reveal_curves
from phenorisk.screening.validating import assess_screening
from phenorisk.sql import literal
from phenorisk.training.assessment import ASSESSMENTS, MAX_STEPS, Predicted, step_rows
from phenorisk.training.cores import thread_pool
from phenorisk.training.fitting import Row
from phenorisk.training.people import Relation
from phenorisk.training.schemas import rows_of, schema

_AUROC = "auroc auroc_lower auroc_upper"
_PEOPLE_FOR_HIDING = 15_000
EVALUATIONS = schema(
    text="database_id",
    performance=rows_of(
        text="model_id direction contains",
        count="n_people n_outcomes n_people_screened n_cases_found",
        number=f"{_AUROC} availability threshold false_alarms_at_80",
    ),
    roc=rows_of(
        text="model_id",
        count="n_cases_found n_people_screened n_outcomes n_people",
        number="threshold",
    ),
    at_volume=rows_of(text="model_id guideline_id", number="share_screened sensitivity"),
    by_knowledge=rows_of(
        text="model_id", count="quarter n_people n_outcomes", number=f"{_AUROC} share_known"
    ),
    hidden=rows_of(text="model_id mechanism", number=f"{_AUROC} share_hidden"),
    assessments=pa.list_(pa.struct(ASSESSMENTS)),
    revealed=rows_of(text="item_order", count="n_items", number="auroc"),
)


@dataclass(frozen=True)
class Screen:
    """How a rule ranks the patients, NaN where it cannot, and whom it sends for a test."""

    scores: Floats
    is_screened: Booleans
    availability: float = 1
    threshold: float | None = None
    sign: int = 1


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
            screens[model_id] = Screen(scores.astype(float), is_screened, float(has_inputs.mean()))
    return screens


def _evaluate(
    fit: Row, patients: Patients, guidelines: dict[str, Screen], options: Row, mapper: Mapper
) -> Row:
    screens, result = dict(guidelines), {"database_id": fit["database_id"]}
    volumes = {name: float(each.is_screened.mean()) for name, each in guidelines.items()}
    if fit["status"] == "ok":
        models = ScreeningModels.from_json(fit["models"])
        patients = patients.with_features(models.features)
        risks = models.risks(patients.values, mapper)
        screens |= {
            name: Screen(each, each >= models.thresholds[name], 1, models.thresholds[name])
            for name, each in risks.items()
        }
        screens |= _factor_screens(json.loads(fit["factors"]), patients)
        curves = reveal_curves(
            models.joint_bayes, patients, json.loads(fit["fixed_order"]), options["random_seed"]
        )
        predicted = {
            name: Predicted(
                each,
                each,
                _marks(
                    screens[name], Roc.of(each, patients.has_outcome), patients.has_outcome, volumes
                ),
            )
            for name, each in risks.items()
        }
        rules = {name: each.scores for name, each in guidelines.items()}
        result |= {
            "assessments": assess_screening(
                fit["database_id"], predicted, rules, patients, options["min_cell_count"], mapper
            ),
            "by_knowledge": list(_by_knowledge(risks, patients)),
            "hidden": _with_hidden_values(
                models, patients.head(_PEOPLE_FOR_HIDING), options["random_seed"], mapper
            ),
            "revealed": [
                {"item_order": name, "n_items": count, "auroc": area}
                for name, count, area in curves
            ],
        }
    judged = list(
        mapper(
            lambda name: _judge(
                name, screens[name], patients.has_outcome, volumes, options["min_cell_count"]
            ),
            screens,
        )
    )
    for name, own in zip(screens, judged, strict=True):
        inner = [
            other
            for other, each in guidelines.items()
            if name in guidelines
            and other != name
            and (each.is_screened <= screens[name].is_screened).all()
        ]
        own["performance"][0]["contains"] = " ".join(inner) or None
    return result | {
        key: [row for each in judged for row in each[key]]
        for key in ("performance", "roc", "at_volume")
    }


def _factor_screens(factors: dict[str, tuple[int, float]], patients: Patients) -> dict[str, Screen]:
    screens = {}
    for own, feature in zip(patients.values.T, patients.features, strict=True):
        if feature.feature_id in factors:
            sign, threshold = factors[feature.feature_id]
            availability = float(np.mean(~np.isnan(own)))
            screens[f"factor:{feature.feature_id}"] = Screen(
                sign * own, sign * own >= threshold, availability, sign * threshold, sign
            )
    return screens


def _marks(
    screen: Screen, roc: Roc, has_outcome: Booleans, volumes: dict[str, float]
) -> list[tuple[float, float]]:
    """The cases and non-cases screened at the points of the curve that other tables give."""
    marks: list[tuple[float, float]] = [
        (
            int((screen.is_screened & has_outcome).sum()),
            int((screen.is_screened & ~has_outcome).sum()),
        ),
        roc.point_at(roc.threshold_for(0.8)),
    ]
    for share in volumes.values():
        tested = min(share * len(has_outcome), roc.cases[-1] + roc.others[-1])
        found = roc.sensitivity_at_volume(tested / (roc.cases[-1] + roc.others[-1])) * roc.cases[-1]
        marks.append((found, tested - found))
    return marks


def _judge(
    model_id: str, screen: Screen, has_outcome: Booleans, volumes: dict[str, float], min_cell: int
) -> Row:
    """A single factor is judged on those who have it, but at a set volume it must find everyone's cases."""
    is_known = ~np.isnan(screen.scores)
    scores, outcomes = screen.scores[is_known], has_outcome[is_known]
    key = {"model_id": model_id}
    sizes = {"n_people": len(scores), "n_outcomes": int(outcomes.sum())}
    summary = key | sizes | {
        "availability": screen.availability,
        "threshold": screen.threshold,
        "direction": "at or above" if screen.sign > 0 else "at or below",
        "n_people_screened": int(screen.is_screened.sum()),
        "n_cases_found": int((screen.is_screened & has_outcome).sum()),
    }  # fmt: skip
    if not 0 < outcomes.sum() < len(outcomes):
        return {"performance": [summary], "roc": [], "at_volume": []}
    roc = Roc.of(scores, outcomes)
    coarse = roc.coarse(min_cell, MAX_STEPS, _marks(screen, roc, has_outcome, volumes))
    everyone = (
        roc if is_known.all() else Roc.of(np.nan_to_num(screen.scores, nan=-np.inf), has_outcome)
    )
    return {
        "performance": [
            summary
            | auroc_columns(scores, outcomes)
            | {"false_alarms_at_80": roc.false_alarms_at(0.8)}
        ],
        "roc": [key | sizes | row for row in step_rows(coarse, screen.sign)],
        "at_volume": [
            key
            | {
                "guideline_id": name,
                "share_screened": share,
                "sensitivity": everyone.sensitivity_at_volume(share),
            }
            for name, share in volumes.items()
        ],
    }


def _by_knowledge(risks: dict[str, Floats], patients: Patients) -> Iterator[Row]:
    """In quarters by the share of features known; ties can merge quarters."""
    known = np.mean(~np.isnan(patients.values), axis=1)
    quarters = np.searchsorted(np.quantile(known, [0.25, 0.5, 0.75]), known, "left") + 1
    for quarter, (model_id, own) in product(np.unique(quarters), risks.items()):
        rows = quarters == quarter
        yield auroc_columns(own[rows], patients.has_outcome[rows]) | {
            "model_id": model_id,
            "quarter": quarter,
            "share_known": known[rows].mean(),
            "n_people": rows.sum(),
            "n_outcomes": patients.has_outcome[rows].sum(),
        }


def _with_hidden_values(
    models: ScreeningModels, patients: Patients, seed: int, mapper: Mapper
) -> list[Row]:
    def judge(case: tuple[str, float]) -> list[Row]:
        return [
            auroc_columns(risks, patients.has_outcome)
            | {"model_id": model_id, "mechanism": case[0], "share_hidden": case[1]}
            for model_id, risks in models.risks(hide(patients, *case, seed)).items()
        ]

    return [
        row for rows in mapper(judge, [("none", 0), *product(MECHANISMS, SHARES)]) for row in rows
    ]
