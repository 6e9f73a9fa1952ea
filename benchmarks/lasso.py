"""The LASSO's search and refit beside other solvers.

Each peer is told which penalties our search visited, fits them as a warm-started path on the same
folds with as many workers, and refits at the best. Start-up, reading and compiling are not timed.
"""

import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from matrices import Problem, problem
from phenorisk.numerics.arrays import Floats, Folds
from phenorisk.numerics.lasso_search import PenaltySearch, search_penalty
from threadpoolctl import threadpool_limits

PEERS = Path(__file__).with_name("peers")
PATIENCE = 8  # A Python peer is stopped once it has taken this many times as long.


def search(data: Problem) -> PenaltySearch:
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(os.cpu_count()) as pool:
        return search_penalty(Folds(data.matrix, data.has_outcome, data.fold), pool.map)


def objective(data: Problem, penalty: float, terms: Floats) -> float:
    log_odds = terms[0] + data.matrix @ terms[1:]
    loss = np.logaddexp(0, log_odds).sum() - log_odds[data.has_outcome].sum()
    return float(loss + penalty * np.abs(terms[1:]).sum())


def peer_commands(work: Path) -> dict[str, list[str]]:
    commands = {
        name: ["uv", "run", "--quiet", "--script", str(PEERS / "solvers.py"), name]
        for name in ("adelie", "skglm", "liblinear")
    }
    rscript = work / "r/bin/Rscript"
    if not rscript.exists() and shutil.which("micromamba"):
        create = ["micromamba", "create", "-yq", "-c", "conda-forge", "-p", str(work / "r")]
        subprocess.run([*create, "r-glmnet"], check=True, capture_output=True)
    if rscript.exists():
        commands["glmnet"] = [str(rscript), str(PEERS / "glmnet.R")]
    else:
        print("glmnet is left out, as there is no micromamba to install it")
    return commands


def run(work: Path, n_people: int, seed: int) -> None:
    folder = work / "lasso"
    folder.mkdir(exist_ok=True)
    for shape, data in (
        ("wide", problem(n_people, 10_000, 65, seed)),
        ("narrow", problem(5 * n_people, 64, 5.5, seed)),
    ):
        search(data.rows(slice(3000)))
        started = time.perf_counter()
        ours = search(data)
        seconds = time.perf_counter() - started
        terms = np.append(ours.fit.intercept, ours.fit.coefficients)
        n_rows, n_columns = data.matrix.shape
        print(
            f"{shape}, {n_rows:,} x {n_columns:,}, {data.matrix.nnz / n_rows:.0f} a row: {seconds:.2f} s"
        )
        columns = data.matrix.tocsc()
        for name, values in {
            "starts": columns.indptr,
            "rows": columns.indices,
            "outcome": data.has_outcome,
            "fold": data.fold,
            "penalties": sorted(ours.losses, reverse=True),
        }.items():
            np.asarray(values, float).tofile(folder / name)
        for name, command in peer_commands(work).items():
            (folder / "result").unlink(missing_ok=True)
            subprocess.run([*command, str(folder), str(1 + int(PATIENCE * seconds))], check=True)
            if not (folder / "result").exists():
                print(f"  {name}: stopped, over {PATIENCE}x", flush=True)
                continue
            found = np.fromfile(folder / "result")
            excess = objective(data, found[1], found[2:]) / objective(data, ours.penalty, terms) - 1
            remark = f"objective {excess:+.0e}" if found[1] == ours.penalty else "another penalty"
            print(f"  {name}: {found[0]:.2f} s, {found[0] / seconds:.1f}x, {remark}", flush=True)
