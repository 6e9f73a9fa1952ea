"""Quoting, so that users' text stays text in DuckDB SQL."""

import glob
from pathlib import Path


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def file_literal(path: Path) -> str:
    """A path for DuckDB's readers, which would otherwise take `[`, `*` and `?` as patterns."""
    return literal(glob.escape(str(path)))
