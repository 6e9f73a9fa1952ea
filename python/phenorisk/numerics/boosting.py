"""XGBoost, tuned by held-out log-likelihood.

Every depth runs at the fastest learning rate, and only the better half goes on to each slower one.
Every booster uses one thread, since XGBoost's sums depend on how rows are shared between threads;
candidates run side by side instead. Trees grow on bins, and the result holds nothing of its people.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost as xgb

from phenorisk.numerics.arrays import Floats, Folds, Mapper, Outcomes, Sample
from phenorisk.numerics.binning import MAX_BINS, learn_bins
from phenorisk.numerics.rounding import is_small, round_digits
from phenorisk.numerics.tree_files import load_booster, shareable

# PLP's grid, and depth 2. Its 100 or 300 trees are among the lengths read off each run.
DEPTHS = (2, 4, 6, 8)
LEARNING_RATES = (0.3, 0.1, 0.05)
MAX_TREES = 300
_CHECK_EVERY = 5
_PATIENCE = 2.5  # Trees with no gain, times the learning rate, that end a run.
_MAX_PATIENCE = 25
# If slowing down once gained a smaller share of the loss than this, slowing again gains little.
_WORTH_SLOWING = 0.003
# Cases carry nearly all the information, so the search needs no more non-cases than this.
_OTHERS_PER_CASE, _MIN_OTHERS = 4, 20_000
_BLOCK = 50_000
_MOST_COVER = 0.2501  # Just over what one person can add to a leaf's hessian.


@dataclass(frozen=True)
class Candidate:
    max_depth: int
    learning_rate: float
    n_trees: int
    loss: float  # Held-out log loss per person.


@dataclass(frozen=True)
class BoostingSearch:
    booster: xgb.Booster
    gain_shares: Floats  # Each predictor's rounded share of the loss reduction over all splits.
    chosen: Candidate
    candidates: list[Candidate]  # Those that were run.
    case_log_odds: Floats  # The chosen candidate's, for each case when it was held out.


def search_boosting(
    folds: Folds,
    mapper: Mapper = map,
    depths: Sequence[int] = DEPTHS,
    rates: Sequence[float] = LEARNING_RATES,
    refit_on: Sample | None = None,
    min_cell: int = 1,
) -> BoostingSearch:
    """`refit_on` has a row per person."""
    rows, outcomes = refit_on or folds.whole()
    heads = (
        Outcomes(np.sign(outcomes.cases), np.sign(outcomes.people)) if refit_on else folds.heads()
    )
    bins = learn_bins(rows, heads.cases, heads.people - heads.cases, min_cell)
    usual_weight = (outcomes.people - outcomes.cases).sum() / (heads.people - heads.cases).sum()
    min_cover = max(1, (min_cell - 1) * _MOST_COVER * usual_weight)
    max_others = max(_MIN_OTHERS, _OTHERS_PER_CASE * folds.n_cases)
    splits = [
        ((bins.of(train[0]), train[1]), (bins.of(held_out[0]), held_out[1]))
        for train, held_out in (folds.split(fold_id, max_others) for fold_id in folds.ids)
    ]
    # XGBoost caches within a matrix, so threads do not share one.
    matrices: dict[int, list[tuple[xgb.DMatrix, xgb.DMatrix]]] = {}

    def tune(depth: int, rate: float) -> tuple[Candidate, Floats]:
        if depth not in matrices:
            matrices[depth] = [(_matrix(train), _matrix(held_out)) for train, held_out in splits]
        return _cross_validate(splits, matrices[depth], depth, rate, min_cover)

    runs: list[tuple[Candidate, Floats]] = []
    for rate in rates:
        best_loss = min((candidate.loss for candidate, _ in runs), default=np.inf)
        latest = sorted(mapper(tune, depths, [rate] * len(depths)), key=lambda run: run[0].loss)
        runs += latest
        if latest[0][0].loss > best_loss * (1 - _WORTH_SLOWING):
            break
        depths = [candidate.max_depth for candidate, _ in latest[: (len(latest) + 1) // 2]]
    matrices.clear()
    chosen, case_log_odds = min(runs, key=lambda run: run[0].loss)
    whole = (bins.of(rows), outcomes)
    [grown] = mapper(lambda cover: _refit(whole, chosen, cover, heads, min_cell), [min_cover])
    candidates = [candidate for candidate, _ in runs]
    return BoostingSearch(
        shareable(grown, bins.cuts), _gain_shares(grown), chosen, candidates, case_log_odds
    )


def _refit(
    whole: Sample, chosen: Candidate, min_cover: float, heads: Outcomes, min_cell: int
) -> xgb.Booster:
    """A few heavy people can fill a leaf's cover, so the cover is raised until none does."""
    matrix = _matrix(whole)
    booster = _booster(whole[1], chosen.max_depth, chosen.learning_rate, min_cover, [matrix])
    for tree in range(chosen.n_trees):
        booster.update(matrix, tree)
    heaviest = np.max(whole[1].people - heads.people + 1)
    is_sure = (min_cell - 1) * _MOST_COVER * heaviest <= min_cover
    if not is_sure and is_small(_leaf_sizes(booster, whole[0], heads.people), min_cell).any():
        return _refit(whole, chosen, 2 * min_cover, heads, min_cell)
    return booster


def _leaf_sizes(booster: xgb.Booster, rows: Any, people: Floats) -> Floats:
    sizes = np.zeros((booster.num_boosted_rounds(), 2 ** (max(DEPTHS) + 1)))
    for at in range(0, len(people), _BLOCK):
        block, own = xgb.DMatrix(rows[at : at + _BLOCK], nthread=1), people[at : at + _BLOCK]
        leaves = booster.predict(block, pred_leaf=True).reshape(len(own), -1).astype(int)
        sizes += [np.bincount(each, own, sizes.shape[1]) for each in leaves.T]
    return sizes


def _cross_validate(
    splits: list[tuple[Sample, Sample]],
    matrices: list[tuple[xgb.DMatrix, xgb.DMatrix]],
    depth: int,
    rate: float,
    min_cover: float,
) -> tuple[Candidate, Floats]:
    """The folds grow in step, and stop together once more trees no longer help."""
    runs = [
        (_booster(train[1], depth, rate, min_cover, list(pair)), *pair, held_out[1])
        for (train, held_out), pair in zip(splits, matrices, strict=True)
    ]
    n_people = sum(float(outcomes.people.sum()) for *_, outcomes in runs)
    best, best_cases = Candidate(depth, rate, 0, np.inf), []
    for n_trees in range(_CHECK_EVERY, MAX_TREES + 1, _CHECK_EVERY):
        loss, cases = 0.0, []
        for booster, train_matrix, held_out_matrix, outcomes in runs:
            for tree in range(n_trees - _CHECK_EVERY, n_trees):
                booster.update(train_matrix, tree)
            log_odds = booster.predict(held_out_matrix, output_margin=True, validate_features=False)
            loss += outcomes.loss(log_odds.astype(float)) / n_people
            cases.append(np.repeat(log_odds, np.rint(outcomes.cases).astype(int)))
        if loss < best.loss:
            best, best_cases = Candidate(depth, rate, n_trees, loss), cases
        elif n_trees - best.n_trees >= min(_PATIENCE / rate, _MAX_PATIENCE):
            break
    return best, np.concatenate(best_cases).astype(float)


def _matrix(sample: Sample) -> xgb.DMatrix:
    """A merged row, with its share of cases and its size as weight, has its people's gradient."""
    rows, outcomes = sample
    return xgb.DMatrix(
        rows.astype(np.float32, copy=False),
        outcomes.cases / outcomes.people,
        weight=outcomes.people,
        nthread=1,
    )


def _booster(
    outcomes: Outcomes, depth: int, rate: float, min_cover: float, cached: list[xgb.DMatrix]
) -> xgb.Booster:
    parameters = {
        "objective": "binary:logistic",
        "base_score": outcomes.cases.sum() / outcomes.people.sum(),
        "max_depth": depth,
        "eta": rate,
        "min_child_weight": min_cover,
        "max_bin": MAX_BINS,
        "nthread": 1,
    }
    return xgb.Booster(parameters, cached)


def boosted_risks(booster_json: str, matrix: Any) -> Floats:
    return np.asarray(
        load_booster(booster_json).predict(xgb.DMatrix(matrix.astype(np.float32))), float
    )


def _gain_shares(booster: xgb.Booster) -> Floats:
    gains = np.zeros(booster.num_features())
    for name, gain in booster.get_score(importance_type="total_gain").items():
        gains[int(name.removeprefix("f"))] = gain
    return np.array([round_digits(each, 2) for each in gains / (gains.sum() or 1)])
