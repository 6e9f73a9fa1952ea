"""Every summary figure of a set of predictions. One that cannot be computed has a reason instead."""

import numpy as np
from scipy.special import expit, logit

from phenorisk.numerics import calibration
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.discrimination import Z_95, Estimate, auroc_of, has_both, placements
from phenorisk.numerics.roc import Roc
from phenorisk.numerics.weighting import Sampling, quantiles

METRICS = (
    "auroc", "auprc", "average_precision", "brier", "scaled_brier", "mean_risk", "observed_risk",
    "observed_over_expected", "calibration_in_the_large", "calibration_intercept", "calibration_slope",
    "decile_intercept", "decile_slope", "e_avg", "e_90", "e_max",
    *(f"risk_{part}_of_{group}" for group in ("cases", "others") for part in ("q1", "median", "q3")),
)  # fmt: skip


def summarise(
    risks: Floats, ranks: Floats, has_outcome: Booleans, sampling: Sampling | None = None
) -> dict[str, Estimate | str]:
    """`ranks` order the people; they are the risks, or a score's points."""
    if not len(risks):
        return dict.fromkeys(METRICS, "no one is in the group")
    sampling = sampling or Sampling(np.ones(len(risks)))
    weights, expected = (
        sampling.weights,
        _mean(risks, Sampling(np.ones(len(risks)), sampling.persons)),
    )
    found: dict[str, Estimate | str] = {"mean_risk": expected}
    if not weights[~has_outcome].any() and not weights.all():
        return dict.fromkeys(METRICS, "no non-case is observed to the end of the window") | found
    known = np.flatnonzero(weights)
    known = known[np.argsort(risks[known], kind="stable")]
    risks, ranks, weights = (each[known] for each in (risks, ranks, weights))
    has_outcome, sampling = has_outcome[known], sampling.take(known)
    errors, observed = (risks - has_outcome) ** 2, float(np.average(has_outcome, weights=weights))
    surprises = has_outcome.astype(float) - observed
    brier, worth = _mean(errors, sampling), weights.sum() / sampling.design_effect(surprises)
    found |= {"brier": brier, "observed_risk": _share(observed, worth)}
    if not has_both(has_outcome, weights):
        return dict.fromkeys(METRICS, "no non-cases" if has_outcome.any() else "no cases") | found
    null, ratio = observed * (1 - observed), observed / max(expected.value, 1e-300)
    # The second part averages 0, and allows for the error in the null model's score.
    shares = errors / null - brier.value * (1 - 2 * observed) * surprises / null**2
    margin = np.exp(Z_95 * np.sqrt((1 - observed) / (observed * worth)))
    found |= {
        "auroc": auroc_of(placements(ranks, has_outcome, weights), has_outcome, sampling),
        "scaled_brier": _mean(1 - shares, sampling, -np.inf),
        "observed_over_expected": Estimate(ratio, ratio / margin, ratio * margin),
        "calibration_in_the_large": calibration.in_the_large(risks, has_outcome, sampling),
    }
    areas = precision_recall(Roc.of(ranks, has_outcome, weights))
    of_cases, of_others = sampling.class_weights(has_outcome)
    for name, area in zip(("auprc", "average_precision"), areas, strict=True):
        effect = of_cases + (of_others - of_cases) * area
        found[name] = _logit_interval(area, observed * weights.sum() / effect)
    if line := calibration.intercept_and_slope(risks, has_outcome, sampling):
        found["calibration_intercept"], found["calibration_slope"] = line
    _, means, rates = calibration.risk_groups(risks, has_outcome, weights, 10)
    reason = "the risks hardly vary"
    if np.ptp(means) > 1e-12:
        reason = "the risks split cases from non-cases"
        slope = float(np.sum((means - means.mean()) * rates) / np.sum((means - means.mean()) ** 2))
        found["decile_slope"] = Estimate(slope)
        found["decile_intercept"] = Estimate(float(rates.mean() - slope * means.mean()))
    distances = calibration.e_statistics(risks, has_outcome, sampling)
    found |= zip(("e_avg", "e_90", "e_max"), distances, strict=True)
    for group, rows in (("cases", has_outcome), ("others", ~has_outcome)):
        values = quantiles(risks[rows], weights[rows], [0.25, 0.5, 0.75])
        for part, value in zip(("q1", "median", "q3"), values.tolist(), strict=True):
            found[f"risk_{part}_of_{group}"] = Estimate(value)
    return dict.fromkeys(METRICS, reason) | found


def precision_recall(roc: Roc) -> tuple[float, float]:
    """The area under the interpolated curve (Davis and Goadrich, 2006), and the average precision."""
    found, tested = (
        np.append(0, each).astype(float) for each in (roc.cases, roc.cases + roc.others)
    )
    gained, added = np.diff(found), np.diff(tested)
    rate = gained / added
    before = np.append(1, tested[1:-1])
    area = rate * (gained + (found[:-1] - rate * tested[:-1]) * np.log(tested[1:] / before))
    return float(area.sum() / found[-1]), float(np.sum(gained * found[1:] / tested[1:]) / found[-1])


def _mean(values: Floats, sampling: Sampling, lowest: float = 0) -> Estimate:
    weights = sampling.weights
    mean, size = float(np.average(values, weights=weights)), weights.sum()
    if len(values) < 2:
        return Estimate(mean)
    variance = weights @ (values - mean) ** 2 / (size - 1) * sampling.design_effect(values - mean)
    return Estimate.normal(mean, float(np.sqrt(variance / size)), lowest, 1)


def _share(share: float, size: float) -> Estimate:
    """Wilson's interval."""
    centre, scale = share + Z_95**2 / (2 * size), 1 + Z_95**2 / size
    margin = Z_95 * (share * (1 - share) / size + Z_95**2 / (4 * size**2)) ** 0.5
    return Estimate(share, (centre - margin) / scale, (centre + margin) / scale)


def _logit_interval(area: float, n_cases: float) -> Estimate:
    """Boyd, Eng and Page (2013)."""
    if area > 1 - 1e-12:
        return Estimate(1.0)
    margin = Z_95 / np.sqrt(n_cases * area * (1 - area))
    return Estimate(area, float(expit(logit(area) - margin)), float(expit(logit(area) + margin)))
