# /// script
# requires-python = ">=3.11,<3.13"
# dependencies = ["adelie", "numpy<2", "scikit-learn>=1.8", "skglm"]
# ///
"""One Python peer on the problem in a folder. Writes its seconds, penalty and coefficients."""

import os
import sys
import time
from collections.abc import Callable
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

Solver = Callable[[Any, Any, Any], list[Any]]


def adelie(matrix: Any, outcome: Any, penalties: Any) -> list[Any]:
    library = import_module("adelie")
    state = library.grpnet(
        library.matrix.sparse(matrix),
        library.glm.binomial(outcome),
        lmda_path=penalties / len(outcome),
        early_exit=False,
        progress_bar=False,
    )
    return list(np.column_stack([state.intercepts, state.betas.toarray()]))


def skglm(matrix: Any, outcome: Any, penalties: Any) -> list[Any]:
    model = import_module("skglm").SparseLogisticRegression(warm_start=True, tol=1e-5)
    return [
        terms_of(model.set_params(alpha=each / len(outcome)).fit(matrix, outcome))
        for each in penalties
    ]


def liblinear(matrix: Any, outcome: Any, penalties: Any) -> list[Any]:
    """It penalises the intercept unless that is scaled up."""
    model = import_module("sklearn.linear_model").LogisticRegression(
        l1_ratio=1, solver="liblinear", intercept_scaling=100, random_state=0
    )
    return [terms_of(model.set_params(C=1 / each).fit(matrix, outcome)) for each in penalties]


def terms_of(model: Any) -> Any:
    return np.append(model.intercept_, model.coef_)


def held_out_losses(fold_id: int) -> Any:
    is_held_out = fold_id == FOLD
    fits = np.array(SOLVE(MATRIX[~is_held_out], OUTCOME[~is_held_out], PENALTIES))
    log_odds = fits[:, 0] + MATRIX[is_held_out] @ fits[:, 1:].T
    return np.logaddexp(0, log_odds).sum(axis=0) - OUTCOME[is_held_out] @ log_odds


if __name__ == "__main__":
    SOLVE: Solver = {"adelie": adelie, "skglm": skglm, "liblinear": liblinear}[sys.argv[1]]
    folder = Path(sys.argv[2])
    starts, rows, OUTCOME, FOLD, PENALTIES = (
        np.fromfile(folder / name) for name in ("starts", "rows", "outcome", "fold", "penalties")
    )
    MATRIX = sparse.csc_matrix(
        (np.ones(len(rows)), rows.astype(np.int32), starts.astype(np.int32)),
        (len(OUTCOME), len(starts) - 1),
    )
    SOLVE(MATRIX[:3000], OUTCOME[:3000], PENALTIES[:1])
    with get_context("fork").Pool(os.cpu_count()) as pool:
        started = time.perf_counter()
        losses = pool.map_async(held_out_losses, np.unique(FOLD), 1)
        losses.wait(float(sys.argv[3]))
        if not losses.ready():
            sys.exit()
        best = int(np.argmin(sum(losses.get())))
        [terms] = SOLVE(MATRIX, OUTCOME, PENALTIES[best : best + 1])
        seconds = time.perf_counter() - started
    np.append([seconds, PENALTIES[best]], terms).tofile(folder / "result")
