"""Which files in a folder hold a CDM table."""

import re
from pathlib import Path

from phenorisk.errors import InputError

_ENDING = r"\.(?:parquet|(?:csv|tsv|txt)(?:\.gz)?)"
_PART = r"[._ -]*(?:part[._-]?)?\d[\d._-]*"
_COMPRESSION = r"(?:\.(?:snappy|zstd|gz))?"
# Tables of the CDM whose names begin with another table's name.
_OTHER_TABLES = re.compile(
    r"observation_period|cohort_|concept_(ancestor|class|relationship|synonym|cpt4|recommended)"
)


def table_files(folder: Path, table: str) -> list[Path]:
    """One file named for the table, its numbered parts, or the files of a folder so named."""
    entries = sorted(path for path in folder.iterdir() if _is_named_for(path.name.lower(), table))
    whole = [path for path in entries if _is(path, f"{table}({_COMPRESSION}{_ENDING})?")]
    parts = [path for path in entries if _is(path, f"{table}{_PART}{_COMPRESSION}{_ENDING}")]
    if len(whole) + bool(parts) > 1:
        first, second, *_ = whole + parts
        raise InputError(f"both {first.name} and {second.name} could be table {table}; keep one")
    if whole and whole[0].is_dir():
        entries = sorted(path for path in whole[0].rglob("*") if _is_visible_file(path, whole[0]))
        files = [path for path in entries if _is(path, f".*{_ENDING}")]
    else:
        files = whole or parts
    if entries and not files:
        # Taking an optional table for absent would silently lose its records.
        raise InputError(
            f"{entries[0].name} looks like table {table} but cannot be read as it; "
            f"save it as {table}.csv or {table}.parquet"
        )
    stems = [re.sub(f"{_COMPRESSION}{_ENDING}$", "", str(path).lower()) for path in files]
    if len(set(stems)) < len(stems):
        raise InputError(f"a part of table {table} is there in two formats; keep one")
    return files


def _is(path: Path, pattern: str) -> bool:
    return (
        re.fullmatch(pattern, re.sub(r"(?<=[a-z])[ -](?=[a-z])", "_", path.name.lower()))
        is not None
    )


def _is_named_for(name: str, table: str) -> bool:
    name = re.sub(r"[ -]", "_", name)
    other = _OTHER_TABLES.match(name)
    return bool(re.match(f"{table}(?![a-z])", name)) and (not other or other[0] == table)


def _is_visible_file(path: Path, folder: Path) -> bool:
    parts = path.relative_to(folder).parts
    return path.is_file() and not any(part.startswith((".", "_")) for part in parts)
