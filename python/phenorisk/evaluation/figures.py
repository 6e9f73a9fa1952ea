"""Every figure of one set of predictions."""

from collections.abc import Iterator
from itertools import chain, pairwise, permutations
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.special import expit

from phenorisk.evaluation.predicted import Predicted, coarse_figures, with_coarse
from phenorisk.numerics.arrays import Booleans, Floats, Integers
from phenorisk.numerics.calibration import bin_edges, log_odds_of, mean_distance
from phenorisk.numerics.discrimination import auroc_difference
from phenorisk.numerics.metrics import METRICS, summarise
from phenorisk.numerics.roc import Roc
from phenorisk.numerics.rounding import RISK_GRID
from phenorisk.schemas import Row, rows_of, schema

AGE_GROUPS = {"under 18": 0, "18 to 44": 18, "45 to 64": 45, "65 to 74": 65, "75 or more": 75}
# With so few cases that blurring moves a large share of them, only these keep their meaning.
_OF_LEVEL = ("auroc", "brier", "scaled_brier", "mean_risk", "observed", "calibration_in_the_large")
_MOST_LOST_VARIANCE = 0.01
_SIZES = "n_people n_outcomes"
_CLASS_WEIGHTS = "case_weight non_case_weight"
_OF_VALIDATION = """
    auroc auroc_lower auroc_upper calibration_in_the_large calibration_in_the_large_lower
    calibration_in_the_large_upper calibration_slope calibration_slope_lower calibration_slope_upper
    auprc brier mean_risk e_avg
"""
DIFFERENCES = {
    "text": "reference_id coarse_figures",
    "count": _SIZES,
    "number": "difference lower upper p_value",
}
ASSESSMENTS = schema(
    text="development_database_id database_id task_id design_id sample status missing_predictors coarse_figures",
    count=f"{_SIZES} n_predictors n_predictors_missing",
    number="n_outcomes_weighted",
    flag="is_synthetic",
    figures=pa.struct(schema(number=_OF_VALIDATION)),
    metrics=rows_of(
        text="subgroup metric reason coarse_figures",
        count=_SIZES,
        number=f"n_outcomes_weighted {_CLASS_WEIGHTS} value lower upper",
    ),
    thresholds=rows_of(
        text="subgroup",
        count=_SIZES,
        number=f"n_outcomes_weighted {_CLASS_WEIGHTS} n_cases_found n_false_alarms threshold",
    ),
    calibration=rows_of(
        text="subgroup coarse_figures",
        count="n_people_in_subgroup n_outcomes_in_subgroup bin",
        number=f"n_outcomes_weighted_in_subgroup n_outcomes n_people_other {_CLASS_WEIGHTS} lowest_risk mean_risk",
    ),
    differences=rows_of(**DIFFERENCES),
    recalibrations=rows_of(
        text="method coarse_figures", count=_SIZES, number="intercept slope auroc brier e_avg"
    ),
)


def subgroups(ages: Any, sexes: Any) -> dict[str, Booleans]:
    """Unknown age is NaN. Those who are there; each family covers everyone."""
    bands = np.array([*AGE_GROUPS, "unknown"])[
        np.where(np.isnan(ages), len(AGE_GROUPS), np.digitize(ages, list(AGE_GROUPS.values())[1:]))
    ]
    return {
        f"{family}:{level}": values == level
        for family, values in (("age", bands), ("sex", sexes))
        for level in np.unique(values)
    }


def pooled(
    groups: dict[str, Booleans], persons: Integers, has_outcome: Booleans, min_cell: int
) -> dict[str, Booleans]:
    """Levels whose cases, or others, are a few people's many entries join `other`, smallest first."""

    def is_thin(rows: Booleans) -> bool:
        sizes = (len(np.unique(persons[rows & each])) for each in (has_outcome, ~has_outcome))
        return any(0 < size < min_cell for size in sizes)

    kept = dict(groups)
    for family in ("age", "sex"):
        names = [name for name in groups if name.startswith(family)]
        names.sort(key=lambda name: (not is_thin(groups[name]), groups[name].sum()))
        pool = np.zeros(len(persons), bool)
        for name in names:
            if is_thin(groups[name]) or is_thin(pool):
                pool |= kept.pop(name)
        if pool.any():
            kept[f"{family}:other"] = pool
    return kept


def assess(predicted: Predicted, min_cell: int, groups: dict[str, Booleans] | None = None) -> Row:
    """With no `groups`, only the summary figures of everyone."""
    tables: Row = {"metrics": [], "thresholds": [], "calibration": []}
    subsets = ((name, predicted.take(rows)) for name, rows in (groups or {}).items())
    for name, own in chain([("all", predicted)], subsets):
        key = {"subgroup": name} | own.sizes
        tables["metrics"] += [key | row for row in with_coarse(_metrics, own, min_cell)]
        if groups is not None and (own.weights.all() or own.weights[~own.has_outcome].any()):
            roc = Roc.of(own.risks, own.has_outcome, own.weights)
            grid = RISK_GRID if own.has_both else RISK_GRID[:0]
            tables["thresholds"] += [key | row for row in step_rows(roc, grid)]
            tables["calibration"] += [key | row for row in _calibration(own, roc, min_cell)]
    return tables | predicted.sizes


def _metrics(predicted: Predicted) -> list[Row]:
    found = summarise(predicted.risks, predicted.ranks, predicted.has_outcome, predicted.sampling)
    if predicted.auroc_slack:
        found["auroc"] = predicted.auroc
        if predicted.lost_variance > _MOST_LOST_VARIANCE:
            lost = (name for name in METRICS if not name.startswith(_OF_LEVEL))
            found |= dict.fromkeys(lost, "withheld: too few cases to give it from rounded counts")
    blank = dict.fromkeys(("value", "lower", "upper", "reason"))
    return [
        blank | {"metric": metric} | ({"reason": each} if isinstance(each, str) else vars(each))
        for metric, each in found.items()
    ]


def step_rows(roc: Roc, thresholds: Floats, sign: int = 1) -> list[Row]:
    """The last step is everyone, so it has no threshold."""
    cases, others = roc.counts_at(np.append(thresholds, -np.inf))
    shown = [*(sign * thresholds + 0.0).tolist(), None]
    steps = zip(shown, cases.tolist(), others.tolist(), strict=True)
    return [{"threshold": at, "n_cases_found": tp, "n_false_alarms": fp} for at, tp, fp in steps]


def _calibration(predicted: Predicted, roc: Roc, min_cell: int) -> Iterator[Row]:
    """Bins are whole steps of the threshold table, so the two together give no finer count."""
    # Rounding would move the risk in a smaller bin by too much.
    known = predicted.weights > 0
    heads = Roc.of(predicted.risks[known], predicted.has_outcome[known])
    edges = np.array([0, *bin_edges(heads, RISK_GRID, 2 * min_cell), np.inf])
    cases, others = (-np.diff(each) for each in roc.counts_at(edges))

    def describe(own: Predicted, low: float, high: float) -> Row:
        rows = (own.risks >= low) & (own.risks < high) & known
        mean = np.average(own.risks[rows], weights=own.weights[rows]) if rows.any() else None
        return {"mean_risk": mean} | own.class_weights(rows)

    def mean_risks(own: Predicted) -> list[Row]:
        return [describe(own, *each) for each in pairwise(edges)]

    for at, row in enumerate(with_coarse(mean_risks, predicted, min_cell)):
        yield row | {
            **{f"{name}_in_subgroup": size for name, size in predicted.sizes.items()},
            "bin": at + 1,
            "lowest_risk": edges[at],
            "n_outcomes": cases[at],
            "n_people_other": others[at],
        }


def paired_differences(predicted: dict[str, Predicted], min_cell: int) -> dict[str, list[Row]]:
    """Of predictions for the same people."""
    rows: dict[str, list[Row]] = {name: [] for name in predicted}
    blurred = {name: each.blurred(min_cell) for name, each in predicted.items()}

    def figures(first: Predicted, second: Predicted) -> Row:
        gaps, slack = first.placed - second.placed, first.auroc_slack + second.auroc_slack
        gap, p_value = auroc_difference(gaps, first.has_outcome, first.sampling)
        gap = gap.widened(slack, first.lost_variance + second.lost_variance)
        return {"difference": gap.value, "lower": gap.lower, "upper": gap.upper, "p_value": p_value}

    for pair in permutations(predicted, 2):
        first, second = (predicted[name] for name in pair)
        if np.bincount(first.has_outcome[first.weights > 0], minlength=2).min() >= 2:
            row = {"reference_id": pair[1]} | first.sizes | figures(first, second)
            if any(blurred[name] for name in pair):
                row |= coarse_figures(figures(*(blurred[name] or predicted[name] for name in pair)))
            rows[pair[0]].append(row)
    return rows


def assess_elsewhere(predicted: Predicted, min_cell: int, refitted: Floats | None = None) -> Row:
    """A frozen model's figures, and apart from them what recalibrating it on the same people gives."""
    figures, blurred = _flat(predicted), predicted.blurred(min_cell)
    row = predicted.sizes | {"figures": figures}
    if not predicted.has_both:
        return row | {"status": "no cases or no non-cases in this database"}
    coarse, updates = _flat(blurred) if blurred else {}, []
    for method in ("in_the_large", "weak"):
        if (found := _recalibrated(method, predicted, figures))["intercept"] is not None:
            shown = coarse_figures(_recalibrated(method, blurred, coarse)) if blurred else {}
            updates.append(found | shown)
    if refitted is not None:
        again = predicted.with_risks(refitted)
        updates += with_coarse(lambda own: [{"method": "refit"} | _accuracy(own)], again, min_cell)
    row |= {"status": "ok", "recalibrations": [each | predicted.sizes for each in updates]}
    return row | coarse_figures(coarse) if blurred else row


def _flat(predicted: Predicted) -> Row:
    parts = (("", "value"), ("_lower", "lower"), ("_upper", "upper"))
    return {each["metric"] + end: each[part] for each in _metrics(predicted) for end, part in parts}


def _recalibrated(method: str, predicted: Predicted, found: Row) -> Row:
    intercept, slope = found["calibration_in_the_large"], 1
    if method == "weak":
        intercept, slope = found["calibration_intercept"], found["calibration_slope"]
    row = {"method": method, "intercept": intercept, "slope": slope}
    if intercept is None:
        return row | dict.fromkeys(("auroc", "brier", "e_avg"))
    risks = expit(intercept + slope * log_odds_of(predicted.risks))
    return row | _accuracy(predicted.with_risks(risks))


def _accuracy(predicted: Predicted) -> Row:
    known = predicted.weights > 0
    risks, weights = predicted.risks[known], predicted.weights[known]
    has_outcome = predicted.has_outcome[known]
    return {
        "auroc": predicted.auroc.value,
        "brier": np.average((risks - has_outcome) ** 2, weights=weights),
        "e_avg": mean_distance(risks, has_outcome, weights),
    }
