"""The XGBoost search and refit beside PLP's 18 candidates, run plainly on every core."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np
import xgboost as xgb
from matrices import Problem, problem
from phenorisk.numerics.arrays import Folds
from phenorisk.numerics.boosting import search_boosting
from sklearn.metrics import roc_auc_score


def plain_fit(data: Problem, n_trees: int, depth: int, rate: float) -> xgb.Booster:
    """As PLP does, it withholds a tenth and stops after 25 trees with no gain in AUROC."""
    cut = len(data.fold) // 10
    train, watched = (
        xgb.DMatrix(part.matrix, part.has_outcome)
        for part in (data.rows(slice(cut, None)), data.rows(slice(cut)))
    )
    parameters = {
        "objective": "binary:logistic",
        "eval_metric": "auc",
        "max_depth": depth,
        "eta": rate,
    }
    stop = xgb.callback.EarlyStopping(rounds=25, save_best=True)
    return xgb.train(
        parameters, train, n_trees, evals=[(watched, "held")], callbacks=[stop], verbose_eval=False
    )


def auroc(booster: xgb.Booster, data: Problem) -> float:
    return float(roc_auc_score(data.has_outcome, booster.predict(xgb.DMatrix(data.matrix))))


def plain_search(data: Problem) -> xgb.Booster:
    splits = [(data.rows(data.fold != each), data.rows(data.fold == each)) for each in (1, 2, 3)]
    best = max(
        product((100, 300), (4, 6, 8), (0.05, 0.1, 0.3)),
        key=lambda each: np.mean([auroc(plain_fit(train, *each), held) for train, held in splits]),
    )
    return plain_fit(data, *best)


def run(work: Path, n_people: int, seed: int) -> None:
    """The test set is large, so that it can tell AUROCs 0.002 apart."""
    n_train = n_people * 3 // 4
    data = problem(n_train + 300_000, 64, 5.5, seed, binned=False)
    train, test = data.rows(slice(n_train)), data.rows(slice(n_train, None))
    started = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        ours = search_boosting(Folds(train.matrix, train.has_outcome, train.fold), pool.map).booster
    between = time.perf_counter()
    plain = plain_search(train)
    own, theirs = between - started, time.perf_counter() - between
    print(f"search and refit: {own:.1f} s, AUROC {auroc(ours, test):.4f}")
    print(f"  plain grid: {theirs:.1f} s, {theirs / own:.1f}x, AUROC {auroc(plain, test):.4f}")
