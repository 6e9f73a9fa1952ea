"""Each predictor's exact Shapley share of boosted trees' log odds, against one reference person.

XGBoost's own needs the number of people in each node, which a shared model does not keep.
"""

import json
from collections.abc import Collection
from math import comb
from typing import Any

import numpy as np
from scipy.special import logit

from phenorisk.numerics.arrays import Floats, Integers
from phenorisk.numerics.tree_files import trees_of


def contributions(booster_json: str, matrix: Any, numbers: Collection[int]) -> Floats:
    """A column for each of the sparse matrix's, then the intercept.

    The reference has no indicator, and of each column in `numbers` the middle one of its cuts.
    """
    model, cells = json.loads(booster_json), matrix.tocoo()
    values = np.full((matrix.shape[0] + 1, matrix.shape[1]), np.nan, np.float32, order="F")
    values[cells.row, cells.col] = cells.data
    splits = {
        (column, cut)
        for tree in trees_of(model)
        for column, cut, left in zip(
            tree["split_indices"], tree["split_conditions"], tree["left_children"], strict=True
        )
        if left >= 0
    }
    for number in numbers:
        if cuts := sorted(cut for column, cut in splits if column == number):
            values[-1, number] = cuts[len(cuts) // 2]
    shares = np.zeros((matrix.shape[0], matrix.shape[1] + 1), order="F")
    shares[:, -1] = logit(json.loads(model["learner"]["learner_model_param"]["base_score"]))
    for tree in trees_of(model):
        _add_shares(tree, values, shares, 0, np.arange(len(shares)), (), ())
    return shares


def _add_shares(
    tree: dict[str, Any], values: Any, shares: Floats,
    node: int, rows: Integers, own: tuple[int, ...], borrowed: tuple[int, ...],
) -> None:  # fmt: skip
    """`rows` reach the node with their `own` values of some columns, and the last row's of others."""
    column, cut = tree["split_indices"][node], np.float32(tree["split_conditions"][node])
    if tree["left_children"][node] < 0:
        for side, sign in ((own, 1), (borrowed, -1)):
            for each in side:
                shares[rows, each] += sign * cut / (len(side) * comb(len(own + borrowed), len(own)))
        if not own:
            shares[rows, -1] += cut
        return
    seen = values[np.append(rows, -1), column]
    goes_left = np.where(np.isnan(seen), tree["default_left"][node], seen < cut).astype(bool)
    parts = goes_left[:-1] != goes_left[-1]
    taken, other = (tree["left_children"][node], tree["right_children"][node])[
        :: 2 * goes_left[-1] - 1
    ]
    if column in borrowed:
        ways = [(taken, rows, own, borrowed)]
    elif column in own:
        ways = [(taken, rows[~parts], own, borrowed), (other, rows[parts], own, borrowed)]
    else:
        ways = [
            (taken, rows[~parts], own, borrowed),
            (other, rows[parts], (*own, column), borrowed),
            (taken, rows[parts], own, (*borrowed, column)),
        ]
    for way in ways:
        if len(way[1]):
            _add_shares(tree, values, shares, *way)
