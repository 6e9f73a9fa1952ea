"""Every summary figure of a set of predictions. One that cannot be computed has a reason instead."""

import numpy as np
from scipy.special import expit, logit

from phenorisk.numerics import calibration
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.discrimination import Z_95, Estimate, auroc
from phenorisk.numerics.roc import Roc

METRICS = (
    "auroc", "auprc", "average_precision", "brier", "scaled_brier", "mean_risk", "observed_risk",
    "calibration_in_the_large", "calibration_intercept", "calibration_slope", "decile_intercept",
    "decile_slope", "e_avg", "e_90", "e_max",
    *(f"risk_{part}_of_{group}" for group in ("cases", "others") for part in ("q1", "median", "q3")),
)  # fmt: skip


def summarise(risks: Floats, ranks: Floats, has_outcome: Booleans) -> dict[str, Estimate | str]:
    """`ranks` order the people; they are the risks, or a score's points."""
    if not len(risks):
        return dict.fromkeys(METRICS, "no one is in the group")
    errors, mean_risk = (risks - has_outcome) ** 2, float(risks.mean())
    brier = _mean(errors)
    found: dict[str, Estimate | str] = {
        "brier": brier,
        "mean_risk": _mean(risks),
        "observed_risk": _share(has_outcome.mean(), len(risks)),
    }
    area = auroc(ranks, has_outcome)
    if area is None:
        return dict.fromkeys(METRICS, "no non-cases" if has_outcome.any() else "no cases") | found
    found |= {
        "auroc": area,
        "scaled_brier": _mean(1 - errors / max(mean_risk * (1 - mean_risk), 1e-300), -np.inf),
    }
    for name, value in zip(
        ("auprc", "average_precision"), precision_recall(Roc.of(ranks, has_outcome)), strict=True
    ):
        found[name] = _logit_interval(value, int(has_outcome.sum()))
    found["calibration_in_the_large"] = calibration.in_the_large(risks, has_outcome)
    if line := calibration.intercept_and_slope(risks, has_outcome):
        found["calibration_intercept"], found["calibration_slope"] = line
    _, means, rates = calibration.risk_groups(risks, has_outcome, 10)
    if np.ptp(means) > 1e-12:
        slope = float(np.sum((means - means.mean()) * rates) / np.sum((means - means.mean()) ** 2))
        found |= {
            "decile_slope": Estimate(slope),
            "decile_intercept": Estimate(float(rates.mean() - slope * means.mean())),
        }
    found |= zip(
        ("e_avg", "e_90", "e_max"), calibration.e_statistics(risks, has_outcome), strict=True
    )
    for group, rows in (("cases", has_outcome), ("others", ~has_outcome)):
        for part, value in zip(
            ("q1", "median", "q3"), np.quantile(risks[rows], [0.25, 0.5, 0.75]), strict=True
        ):
            found[f"risk_{part}_of_{group}"] = Estimate(float(value))
    reason = (
        "the risks split cases from non-cases" if np.ptp(means) > 1e-12 else "the risks hardly vary"
    )
    return dict.fromkeys(METRICS, reason) | found


def precision_recall(roc: Roc) -> tuple[float, float]:
    """The area under the interpolated curve (Davis and Goadrich, 2006), and the average precision."""
    found, tested = (
        np.append(0, each).astype(float) for each in (roc.cases, roc.cases + roc.others)
    )
    gained, added = np.diff(found), np.diff(tested)
    rate = gained / added
    before = np.maximum(tested[:-1], 1)
    area = rate * (gained + (found[:-1] - rate * tested[:-1]) * np.log(tested[1:] / before))
    return float(area.sum() / found[-1]), float(np.sum(gained * found[1:] / tested[1:]) / found[-1])


def _mean(values: Floats, lowest: float = 0) -> Estimate:
    if len(values) < 2:
        return Estimate(float(values[0]))
    return Estimate.normal(
        float(values.mean()), float(values.std(ddof=1)) / len(values) ** 0.5, lowest, 1
    )


def _share(share: float, size: int) -> Estimate:
    """Wilson's interval."""
    centre, margin = (
        share + Z_95**2 / (2 * size),
        Z_95 * np.sqrt(share * (1 - share) / size + Z_95**2 / (4 * size**2)),
    )
    return Estimate(
        float(share), *(float((centre + side * margin) / (1 + Z_95**2 / size)) for side in (-1, 1))
    )


def _logit_interval(area: float, n_cases: int) -> Estimate:
    """Boyd, Eng and Page (2013)."""
    if area > 1 - 1e-12:
        return Estimate(1.0)
    margin = Z_95 / np.sqrt(n_cases * area * (1 - area))
    return Estimate(area, float(expit(logit(area) - margin)), float(expit(logit(area) + margin)))
