"""A booster's JSON, rewritten: to hold nothing of its training people, or to be explained."""

import json
import math
from collections.abc import Collection
from typing import Any

import numpy as np
import xgboost as xgb

from phenorisk.numerics.arrays import Floats
from phenorisk.numerics.rounding import round_digits

# A split here parts the known from the missing. XGBoost's own follows from the extreme values.
BEYOND_ALL = 1e38
_LEAF_DIGITS = 2
# Covers of zero would be divided by. These stay within float32 at a depth of 8.
_ROOT_COVER, _NEXT_TO_NO_ONE = 2.0**120, 2.0**-25


def load_booster(text: str) -> xgb.Booster:
    return xgb.Booster(model_file=bytearray(text, "utf-8"))


def _trees(model: dict[str, Any]) -> list[dict[str, Any]]:
    return list(model["learner"]["gradient_booster"]["model"]["trees"])


def shareable(on_bins: xgb.Booster, cuts: dict[int, Floats]) -> xgb.Booster:
    """Trees that were grown on bin numbers, for raw values. A column with no `cuts` is 0 or 1.

    A cover, a gain or an exact leaf could be solved for its people and cases, so none is kept.
    """
    model = json.loads(on_bins.save_raw("json"))
    edges = {column: [-BEYOND_ALL, *own.tolist(), BEYOND_ALL] for column, own in cuts.items()}

    def condition(value: float, column: int, left_child: int) -> float:
        if left_child < 0:
            return round_digits(value, _LEAF_DIGITS)
        own = edges.get(column, [-BEYOND_ALL, 1, BEYOND_ALL])
        return float(own[min(max(math.ceil(value), 0), len(own) - 1)])

    for tree in _trees(model):
        nodes = (tree[key] for key in ("split_conditions", "split_indices", "left_children"))
        tree["split_conditions"] = list(map(condition, *nodes))
        for key in ("sum_hessian", "loss_changes", "base_weights"):
            tree[key] = [0.0] * len(tree[key])
    return load_booster(json.dumps(model))


def with_reference_covers(text: str, numbers: Collection[int]) -> xgb.Booster:
    """Covers as if everyone were one person, against whom Shapley shares are then measured.

    That person has no indicator, and of each column in `numbers` the middle one of its cuts.
    """
    model = json.loads(text)
    cuts: dict[int, set[float]] = {column: set() for column in numbers}
    splits = [
        [
            (node, tree["split_indices"][node], tree["split_conditions"][node], left, right)
            for node, (left, right) in enumerate(
                zip(tree["left_children"], tree["right_children"], strict=True)
            )
            if left >= 0
        ]
        for tree in _trees(model)
    ]
    for _, column, cut, _, _ in (split for own in splits for split in own):
        cuts.get(column, set()).add(cut)
    reference = {column: sorted(own)[len(own) // 2] for column, own in cuts.items() if own}
    for tree, own in zip(_trees(model), splits, strict=True):
        covers = np.full(len(tree["left_children"]), _ROOT_COVER)
        parted_on: dict[int, set[int]] = {0: set()}
        for node, column, cut, left, right in own:
            is_left = reference[column] < cut if column in reference else tree["default_left"][node]
            taken, other = (left, right) if is_left else (right, left)
            # Parting twice on one column changes nothing, but the product would underflow.
            share = 0.5 if column in parted_on[node] else _NEXT_TO_NO_ONE
            covers[taken], covers[other] = covers[node] * (1 - share), covers[node] * share
            parted_on[taken], parted_on[other] = parted_on[node], parted_on[node] | {column}
        tree["sum_hessian"] = covers.tolist()
    return load_booster(json.dumps(model))
