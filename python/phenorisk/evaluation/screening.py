"""Judging every way of screening on the test set: models, guidelines and single factors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pyarrow as pa

from phenorisk.engines.access import Session
from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import per_task
from phenorisk.evaluation.figures import DIFFERENCES, paired_differences, step_rows
from phenorisk.evaluation.held_out import predicted_for
from phenorisk.evaluation.hiding import MECHANISMS, SHARES, hide
from phenorisk.evaluation.predicted import Predicted, auroc_row
from phenorisk.evaluation.revealing import MAX_PEOPLE, best_fixed_order, reveal_curves
from phenorisk.evaluation.single_factors import learn_factors
from phenorisk.evaluation.untested import weights_if_all_tested
from phenorisk.learners import joint_bayes
from phenorisk.learning.examples import Examples, Relation, Tables
from phenorisk.learning.fitting import by_task
from phenorisk.learning.learner import Learner, restore
from phenorisk.learning.predictors import Predictors, Training
from phenorisk.learning.usable import usable_training
from phenorisk.numerics.arrays import Booleans, Floats, Mapper
from phenorisk.numerics.discrimination import has_both
from phenorisk.numerics.rounding import RISK_GRID, round_cuts
from phenorisk.schemas import Row, rows_of, schema

_AUROC = "auroc auroc_lower auroc_upper"
_SIZES = "n_people n_outcomes"
_WEIGHTED = "n_outcomes_weighted case_weight non_case_weight n_cases_found"
_FOUND = f"{_WEIGHTED} n_false_alarms"
_PEOPLE_FOR_HIDING = 15_000
_PEOPLE_FOR_FACTORS = 200_000
_MAX_STEPS = 50
EVALUATIONS = schema(
    text="database_id task_id",
    performance=rows_of(
        text="model_id direction coarse_figures",
        count=f"{_SIZES} n_people_in_test_set n_people_available",
        number=f"{_FOUND} n_false_alarms_at_80 {_AUROC} threshold",
    ),
    if_all_tested=rows_of(
        text="model_id coarse_figures", count=_SIZES, number=f"{_FOUND} {_AUROC}"
    ),
    roc=rows_of(text="model_id", count=_SIZES, number=f"{_FOUND} threshold"),
    at_volume=rows_of(
        text="guideline_id model_id",
        count=_SIZES,
        number=f"{_WEIGHTED} n_cases_by_guideline n_people_other_by_guideline",
    ),
    by_knowledge=rows_of(
        text="model_id coarse_figures", count=f"quarter {_SIZES}", number=f"{_AUROC} share_known"
    ),
    hidden=rows_of(
        text="model_id mechanism coarse_figures", count=_SIZES, number=f"share_hidden {_AUROC}"
    ),
    differences=rows_of(**DIFFERENCES | {"text": f"design_id {DIFFERENCES['text']}"}),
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

    def judged(
        self, has_outcome: Booleans, weights: Floats, rows: Any = True
    ) -> tuple[Predicted, Row]:
        """Those of `rows` whom it ranks, and the cases and non-cases among them that it sends."""
        everyone = Predicted(
            self.scores, self.scores, has_outcome, weights, self.kind == "guideline"
        )
        rows = rows & ~np.isnan(self.scores)
        own, is_sent = everyone.take(rows), self.is_screened[rows]
        return own, {
            "n_cases_found": own.weights @ (is_sent & own.has_outcome),
            "n_false_alarms": own.weights @ (is_sent & ~own.has_outcome),
        }


@per_task(EVALUATIONS)
def evaluate_screening(
    session: Session,
    fits: Relation,
    tables: Tables,
    predictions: Relation,
    guidelines: Relation,
    candidates: Relation,
    *,
    settings: Relation,
) -> pa.Table:
    [options], rows = settings.to_arrow_table().to_pylist(), []
    min_cell = options["min_cell_count"]
    with thread_pool(session) as pool:
        for (database_id, task_id), own in by_task(fits):
            people = Examples(tables, database_id, task_id, "test")
            if not has_both(people.has_outcome, people.weights):
                continue
            rules = _guideline_screens(guidelines, people)
            screens, row = dict(rules), dict[str, Any](people.key)
            if fitted := {each["design_id"]: each for each in own if each["status"] == "ok"}:
                predicted = predicted_for(people, predictions)
                for name, fit in fitted.items():
                    risks = predicted[name].risks
                    screens[name] = Screen(
                        "model", risks, risks >= fit["threshold"], len(risks), fit["threshold"]
                    )
                design = next(iter(fitted.values()))
                trained = _some_training_people(tables, people, options["test_fraction"])
                if tested := weights_if_all_tested(trained, people, design, candidates, options):
                    row["if_all_tested"] = [
                        {"model_id": name} | auroc_row(own, min_cell) | sent
                        for name, screen in screens.items()
                        for own, sent in [screen.judged(people.has_outcome, *tested)]
                    ]
                factors, figures = _probe(trained, people, fitted, predicted, options, pool.map)
                screens |= factors
                row |= figures | {"differences": _differences(predicted, rules, people, min_cell)}
            volumes = {
                name: each.judged(people.has_outcome, people.weights)[1]
                for name, each in rules.items()
            }
            judge = partial(_judge, people=people, volumes=volumes, min_cell=min_cell)
            judged = list(pool.map(judge, screens, screens.values()))
            for key in ("performance", "roc", "at_volume"):
                row[key] = [part for each in judged for part in each[key]]
            rows.append(row)
    return pa.Table.from_pylist(rows, EVALUATIONS)


def _some_training_people(tables: Tables, test: Examples, test_fraction: float) -> Examples:
    last_draw = test_fraction * (1 + _PEOPLE_FOR_FACTORS / len(test))
    head = replace(tables, examples=tables.examples.filter(f"draw <= {last_draw}"))
    return Examples(head, test.database_id, test.task_id, "train")


def _guideline_screens(points: Relation, people: Examples) -> dict[str, Screen]:
    found = people.by_model(
        points.filter("is_test"), "model_id", "score::double, should_screen, has_inputs"
    )
    return {
        name: Screen("guideline", scores, is_screened, int(has_inputs.sum()))
        for name, (scores, is_screened, has_inputs) in found.items()
        if has_inputs.any()
    }


def _differences(
    predicted: dict[str, Predicted], rules: dict[str, Screen], people: Examples, min_cell: int
) -> list[Row]:
    others = {
        name: each.judged(people.has_outcome, people.weights)[0] for name, each in rules.items()
    }
    found = paired_differences(predicted | others, min_cell)
    return [
        row | {"design_id": name}
        for name in predicted
        for row in found[name]
        if row["reference_id"] in rules
    ]


def _probe(
    trained: Examples,
    people: Examples,
    fits: dict[str, Row],
    predicted: dict[str, Predicted],
    options: Row,
    mapper: Mapper,
) -> tuple[dict[str, Screen], Row]:
    """What needs the patients' values: single factors, and the models as values are hidden or revealed."""
    design = next(iter(fits.values()))
    min_cell, seed = options["min_cell_count"], options["random_seed"]
    learners = {name: restore(fit) for name, fit in fits.items()}
    training, _ = usable_training(trained.training(trained.predictors(design)), options)
    everything = people.all_with(people.predictors(design))
    test = replace(everything, predictors=everything.predictors.as_features(training.features))
    figures = {
        "by_knowledge": list(_by_knowledge(predicted, test, min_cell)),
        "hidden": _with_hidden_values(
            learners, test.head(_PEOPLE_FOR_HIDING), seed, min_cell, mapper
        ),
    }
    if isinstance(joint := learners.get("joint_bayes"), joint_bayes.Estimator):
        learned, sample = (
            replace(each, predictors=each.predictors.as_features(joint.features))
            for each in (training, everything.head(MAX_PEOPLE))
        )
        sizes = {"n_people": len(sample), "n_outcomes": sample.has_outcome.sum()}
        curves = reveal_curves(joint.model, sample, best_fixed_order(joint.model, learned), seed)
        figures["revealed"] = [
            sizes | {"item_order": name, "n_items": count, "auroc": area}
            for name, count, area in curves
        ]
    return _factor_screens(
        learn_factors(training, options["screening_sensitivity"], min_cell), test
    ), figures


def _factor_screens(factors: dict[str, tuple[int, float]], patients: Training) -> dict[str, Screen]:
    screens = {}
    for own, feature in zip(patients.values.T, patients.features, strict=True):
        if feature.feature_id in factors:
            sign, threshold = factors[feature.feature_id]
            ranks, n_known = sign * own, int((~np.isnan(own)).sum())
            screen = Screen("factor", ranks, ranks >= threshold, n_known, sign * threshold, sign)
            screens[f"factor:{feature.feature_id}"] = screen
    return screens


def _judge(
    model_id: str, screen: Screen, people: Examples, volumes: dict[str, Row], min_cell: int
) -> Row:
    """A single factor is judged on those who have it, but at a set volume it must find everyone's cases."""
    (predicted, sent), key = (
        screen.judged(people.has_outcome, people.weights),
        {"model_id": model_id},
    )
    summary = key | auroc_row(predicted, min_cell) | sent | {
        "n_people_in_test_set": len(people),
        "n_people_available": screen.n_available,
        "threshold": screen.threshold,
        "direction": "at or above" if screen.sign > 0 else "at or below",
    }  # fmt: skip
    if not predicted.has_both:
        return {"performance": [summary], "roc": [], "at_volume": []}
    roc, everyone = predicted.roc, predicted
    grid = (
        RISK_GRID if screen.kind == "model" else round_cuts(predicted.ranks, min_cell, _MAX_STEPS)
    )
    if len(predicted.ranks) < len(people):
        ranks = np.nan_to_num(screen.scores, nan=-np.inf)
        everyone = Predicted(ranks, ranks, people.has_outcome, people.weights)
    return {
        "performance": [summary | {"n_false_alarms_at_80": roc.others[roc.step_at(0.8)]}],
        "roc": [key | predicted.sizes | row for row in step_rows(roc, grid, screen.sign)],
        "at_volume": [
            key
            | everyone.sizes
            | {
                "guideline_id": name,
                "n_cases_by_guideline": sent["n_cases_found"],
                "n_people_other_by_guideline": sent["n_false_alarms"],
                "n_cases_found": everyone.roc.cases_among(sum(sent.values())),
            }
            for name, sent in volumes.items()
        ],
    }


def _by_knowledge(
    predicted: dict[str, Predicted], patients: Training, min_cell: int
) -> Iterator[Row]:
    """In quarters by the share of features known; ties can merge quarters."""
    known = np.mean(~np.isnan(patients.values), axis=1)
    quarters = np.searchsorted(np.quantile(known, [0.25, 0.5, 0.75]), known, "left") + 1
    for quarter, (model_id, own) in product(np.unique(quarters), predicted.items()):
        rows = quarters == quarter
        key = {"model_id": model_id, "quarter": quarter, "share_known": known[rows].mean()}
        yield key | auroc_row(own.take(rows), min_cell)


def _with_hidden_values(
    learners: dict[str, Learner], patients: Training, seed: int, min_cell: int, mapper: Mapper
) -> list[Row]:
    def judge(case: tuple[str, float]) -> list[Row]:
        X = Predictors.of(patients.features, hide(patients, *case, seed))
        return [
            auroc_row(Predicted.by(learner, X, patients), min_cell)
            | {"model_id": model_id, "mechanism": case[0], "share_hidden": case[1]}
            for model_id, learner in learners.items()
        ]

    return [
        row for rows in mapper(judge, [("none", 0), *product(MECHANISMS, SHARES)]) for row in rows
    ]
