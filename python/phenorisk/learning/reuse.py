"""Keeping a fit from the last build, if its data, its settings and the code are all the same."""

import hashlib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from phenorisk.engines.access import existing
from phenorisk.training.people import Relation

_LIBRARIES = ("numba", "numpy", "scipy", "xgboost")


def last_fits(dbt: Any, session: Any) -> Any | None:
    """The table that a model is about to replace. `--full-refresh` passes it over."""
    if getattr(import_module("dbt.flags").get_flags(), "FULL_REFRESH", False):
        return None
    table = existing(session, str(dbt.this))
    return table if table is not None and "fit_key" in table.columns else None


def by_key(fits: Relation | None, columns: str) -> dict[str, dict[str, Any]]:
    if fits is None:
        return {}
    rows = fits.filter("fit_key is not null").select(f"fit_key, {columns}").to_arrow_table()
    return {row["fit_key"]: row for row in rows.to_pylist()}


def fit_key(settings: object, *arrays: Any) -> str:
    """A hash of exactly what a fit is given, so that no change upstream can be missed."""
    digest = hashlib.sha256(_code_version() + repr(settings).encode())
    for array in arrays:
        digest.update(f"{array.dtype}{array.shape}".encode())
        digest.update(np.ascontiguousarray(array.T).data)
    return digest.hexdigest()


@cache
def _code_version() -> bytes:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    versions = [import_module(name).__version__ for name in _LIBRARIES]
    return hashlib.sha256(
        repr((versions, [path.read_bytes() for path in sources])).encode()
    ).digest()
