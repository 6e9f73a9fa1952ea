"""`databases.yml`: the inputs that a study folder builds from when no variable names any."""

import hashlib
from pathlib import Path
from typing import Any

import yaml

from phenorisk.sources.databases import Database, Inputs, Location, output_of
from phenorisk.sources.flat.entries import FlatTable

FILE_NAME = "databases.yml"


def find_list(project: Path, output: Path) -> Path | None:
    """The project's list, unless that is for another output folder; then this folder's own."""
    for path, default in ((project / FILE_NAME, output), (output / FILE_NAME, None)):
        if path.is_file() and (output_of(path) or default) == output:
            return path
    return None


def remember(inputs: Inputs, project: Path, output: Path) -> None:
    """Writes over no file but one that a build wrote for this output folder and no one changed."""
    free = (each / FILE_NAME for each in (project, output) if not (each / FILE_NAME).exists())
    path = find_list(project, output) or next(free, None)
    if path is None or (path.exists() and _is_edited(path)):
        return
    entries = {each.database_id: _entry(each, inputs, path.parent) for each in inputs.databases}
    entries |= {name: _table_entry(each, path.parent) for name, each in inputs.tables.items()}
    content = {
        "output": _text(output, path.parent),
        "vocabulary": _text(inputs.vocabulary, path.parent),
        "databases": entries,
    }
    body = yaml.safe_dump(_filled(content), sort_keys=False, allow_unicode=True)
    draft = path.with_name(f".{FILE_NAME}")
    draft.write_text(f"{_heading(body)}\n{body}", encoding="utf-8")
    draft.replace(path)


def _heading(body: str) -> str:
    digest = hashlib.sha256(body.encode()).hexdigest()[:12]
    return f"# The last build's inputs. Once you edit this file, no build rewrites it. ({digest})"


def _is_edited(path: Path) -> bool:
    heading, _, body = path.read_text(encoding="utf-8-sig", errors="replace").partition("\n")
    return heading != _heading(body)


def _entry(database: Database, inputs: Inputs, base: Path) -> dict[str, Any]:
    entry = {
        "path": _text(database.data.path, base),
        "schema": database.data.schema,
        "held_out": database.is_held_out,
        "synthetic": database.is_synthetic,
    }
    usual = Location(inputs.vocabulary) if inputs.vocabulary else database.data
    if database.vocabulary != usual:
        entry["vocabulary"] = _text(database.vocabulary.path, base)
        entry["vocabulary_schema"] = database.vocabulary.schema
    return _filled(entry)


def _table_entry(table: FlatTable, base: Path) -> dict[str, Any]:
    keys = {key: value for key, value in vars(table).items() if key != "path"}
    return {"table": _text(table.path, base)} | _filled(keys)


def _text(path: Path | None, base: Path) -> str | None:
    """Relative inside the folder, so that it can be moved or copied whole."""
    if path is None:
        return None
    return f"./{path.relative_to(base).as_posix()}" if path.is_relative_to(base) else str(path)


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}
