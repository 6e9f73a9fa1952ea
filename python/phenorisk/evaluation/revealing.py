"""How AUROC grows as real values are revealed, starting from age and sex.

Every order passes over an item that the patient has no value for, so all reveal equally many.
"""

from collections.abc import Callable, Iterator

import numpy as np

from phenorisk.learning.joint_model import JointModel
from phenorisk.learning.predictors import Training
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.discrimination import Estimate, auroc, column_aurocs
from phenorisk.numerics.joint_gaussian import Conditioned

N_ITEMS = 10
ALWAYS_KNOWN = ("age", "sex", "gender")
MAX_PEOPLE = 10_000
_RANDOM_REPEATS = 5


def starting_columns(patients: Training) -> Booleans:
    return np.array([each.feature_id in ALWAYS_KNOWN for each in patients.features])


def best_fixed_order(model: JointModel, patients: Training) -> list[int]:
    """Greedy: each place goes to the item that raises these patients' AUROC most."""
    classes = (patients.has_outcome, ~patients.has_outcome)
    rows = np.concatenate([np.flatnonzero(each)[: MAX_PEOPLE // 2] for each in classes])
    values, is_case = model.transform(patients.values[rows]), patients.has_outcome[rows]
    is_shown = starting_columns(patients)
    order: list[int] = []
    while not is_shown.all():
        state = model.gaussian.condition(np.where(is_shown, values, np.nan))
        left = np.flatnonzero(~is_shown)
        shifts = state.shifts[:, left]
        surprises = values[:, left] - state.means[:, left] - shifts / 2
        gains = shifts / state.variances[:, left] * surprises
        totals = state.log_ratios[:, None] + np.nan_to_num(gains)
        ranked = left[np.argsort(-column_aurocs(totals[is_case], totals[~is_case]), kind="stable")]
        # Places this far down are reached only by patients who lack most items.
        order += ranked[: 1 if len(order) < 2 * N_ITEMS else None].tolist()
        is_shown[order] = True
    return order


def reveal_curves(
    model: JointModel, patients: Training, fixed_order: list[int], seed: int
) -> Iterator[tuple[str, int, float]]:
    """Yields the order, the number of items revealed, and the AUROC."""
    patients = patients.head(MAX_PEOPLE)
    values = model.transform(patients.values)
    fixed = np.zeros(values.shape[1])
    fixed[fixed_order] = -np.arange(len(fixed_order))
    random = np.random.default_rng(seed)

    def curve(priority: Callable[[Conditioned, Booleans], Floats]) -> Iterator[float]:
        is_shown = np.tile(starting_columns(patients), (len(values), 1))
        for _ in range(N_ITEMS + 1):
            state = model.gaussian.condition(np.where(is_shown, values, np.nan))
            yield (
                auroc(state.log_ratios, patients.has_outcome, patients.weights) or Estimate(np.nan)
            ).value
            is_open = ~is_shown & ~np.isnan(values)
            best = np.where(is_open, priority(state, is_open), -np.inf).argmax(axis=1)
            is_shown[np.arange(len(values)), best] = True

    curves = {
        "own": list(curve(lambda state, is_open: model.worth(state, is_open, 0)[0])),
        "best_fixed": list(curve(lambda *_: fixed)),
        "random": np.mean(
            [list(curve(lambda *_: random.random(values.shape))) for _ in range(_RANDOM_REPEATS)],
            axis=0,
        ).tolist(),
    }
    for name, areas in curves.items():
        yield from (
            (name, n_items, area) for n_items, area in enumerate(areas) if not np.isnan(area)
        )
