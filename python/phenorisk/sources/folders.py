"""Which files in a folder hold a CDM table."""

import re
from pathlib import Path

from phenorisk.errors import InputError

_READABLE = re.compile(r"(\.(snappy|zstd|gz))?\.parquet$|\.(csv|tsv|txt)(\.gz)?$")
_NOT_DATA = re.compile(r"\.(md|pdf|docx?|html?|json|ya?ml|sql|r|py|log|crc|md5|sha256|png)$")
_FULL_DATE = re.compile(r"(19|20)\d\d[._-]?[01]\d[._-]?[0-3]\d")


def unwrapped(folder: Path) -> Path:
    """An unpacked archive often holds nothing but the folder that has the files."""
    inside = [path for path in folder.iterdir() if not _is_hidden(path.name)]
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else folder


def table_files(folder: Path, table: str) -> list[Path]:
    """One file named for the table, its numbered parts, or the files of a folder so named."""
    name = table.replace("_", "")
    related = [
        path for path in sorted(folder.iterdir()) if _may_be_data(path) and name in _letters(path)
    ]
    named = [path for path in related if path.is_dir() or _READABLE.search(path.name.lower())]
    whole = [path for path in named if _letters(path) == name]
    parts = [
        path
        for path in named
        if path.is_file() and re.fullmatch(rf"{name}(part)?\d+", _letters(path))
    ]
    rivals = whole + (parts if any(_FULL_DATE.search(path.name) for path in parts) else parts[:1])
    if len(rivals) > 1:
        raise InputError(
            f"both {rivals[0].name} and {rivals[1].name} could be all of table {table}; "
            f"keep one, or put its parts in a folder named {table}"
        )
    if whole and whole[0].is_file():
        return whole
    if whole:
        inside = sorted(path.relative_to(folder) for path in whole[0].rglob("*") if path.is_file())
        related = [
            folder / path for path in inside if _may_be_data(path) and not _is_hidden(*path.parts)
        ]
        parts = [path for path in related if _READABLE.search(path.name.lower())]
    # Passing over one of these would silently lose records. Other tables are missed out loud.
    unread = [
        path for path in related if path not in parts and "observationperiod" not in _letters(path)
    ]
    if unread and (whole or table not in ("person", "concept", "cohort")):
        raise InputError(
            f"{unread[0].name} looks like table {table} but is not read as it; "
            f"save it as {table}.csv or {table}.parquet, or move it out of the folder"
        )
    if len({(path.parent, _stem(path)) for path in parts}) < len(parts):
        raise InputError(f"a part of table {table} is there in two formats; keep one")
    return parts


def _stem(path: Path) -> str:
    return _READABLE.sub("", path.name.lower())


def _letters(path: Path) -> str:
    return re.sub(r"[^a-z0-9]", "", _stem(path))


def _is_hidden(*names: str) -> bool:
    return any(name.startswith((".", "_", "~$")) for name in names)


def _may_be_data(path: Path) -> bool:
    return not _is_hidden(path.name) and not _NOT_DATA.search(path.name.lower())
