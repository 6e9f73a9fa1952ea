"""Keeping a fit from the last build, if its data, its settings and the code are all the same."""

import hashlib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
lazy from dbt.flags import get_flags

from phenorisk.engines.access import existing
from phenorisk.learning.examples import Relation
from phenorisk.learning.finding import learner_files
from phenorisk.learning.predictors import Training

_LIBRARIES = ("numba", "numpy", "scipy", "xgboost")


def last_fits(dbt: Any, session: Any) -> Any | None:
    """The table that a model is about to replace. `--full-refresh` passes it over."""
    if getattr(get_flags(), "FULL_REFRESH", False):
        return None
    table = existing(session, str(dbt.this))
    return table if table is not None and "state" in table.columns else None


def by_key(fits: Relation | None, columns: str) -> dict[str, dict[str, Any]]:
    if fits is None:
        return {}
    rows = fits.filter("fit_key is not null").select(columns).to_arrow_table()
    return {row["fit_key"]: row for row in rows.to_pylist()}


def fit_key(settings: object, training: Training) -> str:
    """A hash of exactly what a fit is given, so that no change upstream can be missed."""
    X, flags = training.predictors, training.predictors.indicators
    of_data = X.once(
        "digest",
        lambda: _digest(
            (X.features, flags.names), X.values, flags.matrix.indptr, flags.matrix.indices
        ),
    )
    return _digest(
        (_code_version(), settings, of_data), training.has_outcome, training.weights, training.folds
    )


def _digest(description: object, *arrays: Any) -> str:
    digest = hashlib.sha256(repr(description).encode())
    for array in arrays:
        digest.update(f"{array.dtype}{array.shape}".encode())
        digest.update(np.ascontiguousarray(array.T).ravel().data)
    return digest.hexdigest()


@cache
def _code_version() -> bytes:
    sources = sorted({*Path(__file__).parents[1].rglob("*.py"), *learner_files().values()})
    versions = [import_module(name).__version__ for name in _LIBRARIES]
    return hashlib.sha256(
        repr((versions, [path.read_bytes() for path in sources])).encode()
    ).digest()
