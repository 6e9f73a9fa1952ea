"""The full assessment of a model's predictions, for the study and for screening alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np
from scipy.special import expit

from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.calibration import e_statistics, log_odds_of
from phenorisk.numerics.discrimination import auroc_columns, auroc_difference, placements
from phenorisk.numerics.metrics import summarise
from phenorisk.numerics.roc import Roc
from phenorisk.training.fitting import Row
from phenorisk.training.schemas import rows_of, schema

AGE_GROUPS = {"under 18": 0, "18 to 44": 18, "45 to 64": 45, "65 to 74": 65, "75 or more": 75}
MAX_STEPS = 50
_CALIBRATION_BINS = 10
ASSESSMENTS = schema(
    text="development_database_id database_id task_id design_id sample status missing_predictors",
    count="n_people n_outcomes n_predictors n_predictors_missing",
    metrics=rows_of(
        text="subgroup metric reason", count="n_people n_outcomes", number="value lower upper"
    ),
    thresholds=rows_of(
        text="subgroup",
        count="n_people n_outcomes n_people_screened n_cases_found",
        number="threshold",
    ),
    calibration=rows_of(text="subgroup", count="bin n_people n_outcomes", number="mean_risk"),
    differences=rows_of(text="reference_id", number="difference lower upper p_value"),
    recalibrations=rows_of(text="method", number="intercept slope auroc brier e_avg"),
)


@dataclass(frozen=True)
class Predicted:
    """`ranks` are the risks, or a score's points. `marks` are other published points of its ROC curve."""

    risks: Floats
    ranks: Floats
    marks: Sequence[tuple[float, float]] = ()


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


def assess(
    predicted: Predicted, has_outcome: Booleans, groups: dict[str, Booleans], min_cell: int | None
) -> Row:
    """With no `min_cell`, only the summary figures."""
    tables: Row = {"metrics": [], "thresholds": [], "calibration": []}
    for name, rows in ({"all": slice(None)} | groups).items():
        risks, outcomes = predicted.risks[rows], has_outcome[rows]
        key = {"subgroup": name, "n_people": len(risks), "n_outcomes": int(outcomes.sum())}
        for metric, found in summarise(risks, predicted.ranks[rows], outcomes).items():
            tables["metrics"].append(
                key
                | {"metric": metric}
                | ({"reason": found} if isinstance(found, str) else vars(found))
            )
        if min_cell and 0 < outcomes.sum() < len(risks):
            steps = Roc.of(risks, outcomes).coarse(
                min_cell, MAX_STEPS, predicted.marks if name == "all" else ()
            )
            tables["thresholds"] += [key | row for row in step_rows(steps)]
            tables["calibration"] += [
                key | row for row in _calibration_bins(steps, risks, min_cell)
            ]
    return tables | {"n_people": len(has_outcome), "n_outcomes": int(has_outcome.sum())}


def step_rows(steps: Roc, sign: int = 1) -> list[Row]:
    """The last step is everyone, so it has no threshold."""
    thresholds = [*(sign * steps.thresholds[:-1]).tolist(), None]
    return [
        {"threshold": threshold, "n_cases_found": cases, "n_people_screened": cases + others}
        for threshold, cases, others in zip(
            thresholds, steps.cases.tolist(), steps.others.tolist(), strict=True
        )
    ]


def _calibration_bins(steps: Roc, risks: Floats, min_cell: int) -> Iterator[Row]:
    """Whole steps of the threshold table, so that the two together give no finer count."""
    bins = steps.coarse(min_cell, _CALIBRATION_BINS)
    ends = bins.cases + bins.others
    sums = np.sort(risks)[::-1].cumsum()[ends - 1]
    sizes, cases, totals = (np.diff(each, prepend=0)[::-1] for each in (ends, bins.cases, sums))
    for number, (size, n_cases, total) in enumerate(zip(sizes, cases, totals, strict=True), 1):
        yield {"bin": number, "n_people": size, "n_outcomes": n_cases, "mean_risk": total / size}


def paired_differences(ranks: dict[str, Floats], has_outcome: Booleans) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {name: [] for name in ranks}
    if min(has_outcome.sum(), (~has_outcome).sum()) >= 2:
        placed = {name: placements(each, has_outcome) for name, each in ranks.items()}
        for name, reference in permutations(ranks, 2):
            gap, p_value = auroc_difference(placed[name], placed[reference])
            rows[name].append(
                {
                    "reference_id": reference,
                    "difference": gap.value,
                    "lower": gap.lower,
                    "upper": gap.upper,
                    "p_value": p_value,
                }
            )
    return rows


def assess_elsewhere(
    predicted: Predicted, has_outcome: Booleans, refitted: Floats | None = None
) -> Row:
    """A frozen model's figures, and apart from them what recalibrating it on the same people gives."""
    row = assess(predicted, has_outcome, {}, None)
    found = {each["metric"]: each.get("value") for each in row["metrics"]}
    lines = {
        "in_the_large": (found["calibration_in_the_large"], 1),
        "weak": (found["calibration_intercept"], found["calibration_slope"]),
    }
    updates = {
        method: (intercept, slope, expit(intercept + slope * log_odds_of(predicted.risks)))
        for method, (intercept, slope) in lines.items()
        if intercept is not None
    } | ({} if refitted is None else {"refit": (None, None, refitted)})
    row["recalibrations"] = [
        {
            "method": method, "intercept": intercept, "slope": slope,
            "auroc": auroc_columns(risks, has_outcome)["auroc"],
            "brier": np.mean((risks - has_outcome) ** 2),
            "e_avg": e_statistics(risks, has_outcome)[0].value,
        }
        for method, (intercept, slope, risks) in updates.items()
    ]  # fmt: skip
    return row | {
        "status": "ok"
        if found["auroc"] is not None
        else "no cases or no non-cases in this database"
    }
