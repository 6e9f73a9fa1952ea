"""A booster's JSON, rewritten to hold nothing of its training people."""

import json
import math
from typing import Any

import xgboost as xgb

from phenorisk.numerics.arrays import Floats
from phenorisk.numerics.rounding import round_digits

# A split here parts the known from the missing. XGBoost's own follows from the extreme values.
BEYOND_ALL = 1e38
_LEAF_DIGITS = 2


def load_booster(text: str) -> xgb.Booster:
    return xgb.Booster(model_file=bytearray(text, "utf-8"))


def trees_of(model: dict[str, Any]) -> list[dict[str, Any]]:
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

    for tree in trees_of(model):
        nodes = (tree[key] for key in ("split_conditions", "split_indices", "left_children"))
        tree["split_conditions"] = list(map(condition, *nodes, strict=True))
        for key in ("sum_hessian", "loss_changes", "base_weights"):
            tree[key] = [0.0] * len(tree[key])
    return load_booster(json.dumps(model))
