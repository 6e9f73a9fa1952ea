"""Which features a model may use, and bringing in their extreme values."""

from dataclasses import replace
from typing import Any

import numpy as np

from phenorisk.learning.predictors import Feature, Predictors, Training
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.discrimination import column_aurocs
from phenorisk.numerics.rounding import round_bounds

# No real predictor comes near this; a copy of the label does.
_GIVEAWAY_AUROC = 0.99
_ENOUGH = 200_000


def usable_training(
    training: Training, settings: dict[str, Any]
) -> tuple[Training, list[dict[str, str]]]:
    """The people with only those features, and why each other feature is left out."""
    least = settings["min_predictor_people"]
    usable, bounds, reasons = [], [], {}
    for own, feature in zip(training.values.T, training.features, strict=True):
        is_known = ~np.isnan(own)
        known, limits = own[is_known], (-np.inf, np.inf)
        if feature.kind == "number" and len(known):
            limits = round_bounds(known, settings["min_cell_count"])
        known = known[:_ENOUGH].clip(*limits)
        levels, counts = np.unique(known, return_counts=True)
        if feature.kind == "category":
            feature = replace(
                feature, levels=[feature.levels[int(each)] for each in levels[counts >= least]]
            )
        has_no_level = feature.kind == "category" and not feature.levels
        if has_no_level or len(known) - counts.max(initial=0) < least or len(known) < 2 * least:
            reasons[feature.feature_id] = "too few people have it, or differ in it"
        elif _gives_label_away(feature, known, is_known, training.has_outcome):
            reasons[feature.feature_id] = "it all but equals the label"
        else:
            usable.append(feature)
            bounds.append(limits)
    values = training.predictors.as_features(usable).values
    clipped = values.copy(order="F") if values is training.values else values
    # In place, as the matrix may fill the memory.
    for own, limits in zip(clipped.T, bounds, strict=True):
        np.clip(own, *limits, out=own)
    left_out = [{"feature_id": key, "reason": why} for key, why in reasons.items()]
    return replace(training, predictors=Predictors.of(usable, clipped)), left_out


def _gives_label_away(
    feature: Feature, known: Floats, is_known: Booleans, has_outcome: Booleans
) -> bool:
    """By its values, or by being known at all, as an age at diagnosis is for cases alone."""
    in_cases, in_others = is_known[has_outcome].mean(), is_known[~has_outcome].mean()
    if (1 + abs(in_cases - in_others)) / 2 >= _GIVEAWAY_AUROC or (
        in_others == 0 and in_cases > 0.2
    ):
        return True
    is_case = has_outcome[is_known][:_ENOUGH]
    if min(is_case.sum(), (~is_case).sum()) < 10:
        return False
    if feature.kind == "category":
        _, level = np.unique(known, return_inverse=True)
        known = (np.bincount(level, is_case) / np.bincount(level))[level]
    area = column_aurocs(known[is_case, None], known[~is_case, None])[0]
    return bool(max(area, 1 - area) >= _GIVEAWAY_AUROC)
