"""Which databases a build reads, from `PHENORISK_CDM` and `PHENORISK_VOCABULARY`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from phenorisk.errors import InputError, blaming

_KEYS = {
    "path": str,
    "schema": str,
    "vocabulary": str,
    "vocabulary_schema": str,
    "held_out": bool,
    "synthetic": bool,
}


@dataclass(frozen=True)
class Location:
    """A folder of files, a DuckDB file and perhaps one of its schemas, or a schema in Spark."""

    path: Path | None
    schema: str | None = None


@dataclass(frozen=True)
class Database:
    database_id: str
    data: Location
    vocabulary: Location
    is_held_out: bool = False
    is_synthetic: bool = False


def read_databases(cdm: str, vocabulary: str = "") -> list[Database]:
    path = _resolve(cdm, Path.cwd())
    shared = Location(_resolve(vocabulary, Path.cwd())) if vocabulary else None
    if path.suffix.lower() not in (".yml", ".yaml"):
        name = path.name if path.is_dir() else path.stem
        return [Database(name, Location(path), shared or Location(path))]
    with blaming(path):
        return [_database(name, entry, path.parent, shared) for name, entry in _entries(path)]


def _resolve(text: str, base: Path) -> Path:
    return (base / Path(text).expanduser()).resolve()


def _entries(path: Path) -> list[tuple[str, Any]]:
    """Names as written: loading the file whole would drop a repeated one and turn `no` false."""
    try:
        loader = yaml.SafeLoader(path.read_bytes())
        root = loader.get_single_node()
        sections = root.value if isinstance(root, yaml.MappingNode) else []
        if [key.value for key, _ in sections] != ["databases"]:
            raise InputError("the file must hold one key, `databases:`")
        listed = sections[0][1]
        if not isinstance(listed, yaml.MappingNode) or not listed.value:
            raise InputError("`databases:` must list entries such as `ccae: {path: ccae/}`")
        entries = [
            (str(key.value), loader.construct_object(node, deep=True)) for key, node in listed.value
        ]
    except yaml.YAMLError as error:
        raise InputError(f"not valid YAML: {' '.join(str(error).split())}") from None
    names = [name for name, _ in entries]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"database {repeated[0]} is listed twice")
    return entries


def _database(name: str, entry: Any, base: Path, shared: Location | None) -> Database:
    with blaming(f"database {name}"):
        if isinstance(entry, str):
            entry = {"path": entry}
        if not isinstance(entry, dict) or not (entry.get("path") or entry.get("schema")):
            raise InputError("it has no `path`")
        for key, value in entry.items():
            if key not in _KEYS:
                raise InputError(f"unknown key `{key}`; the keys are {', '.join(_KEYS)}")
            if not isinstance(value, _KEYS[key]):
                expected = "true or false" if _KEYS[key] is bool else "text; put it in quotes"
                raise InputError(f"`{key}` must be {expected}")
    data, own = (
        Location(_resolve(entry[path], base) if entry.get(path) else None, entry.get(schema))
        for path, schema in (("path", "schema"), ("vocabulary", "vocabulary_schema"))
    )
    return Database(
        name,
        data,
        own if own.path or own.schema else shared or data,
        is_held_out=entry.get("held_out", False),
        is_synthetic=entry.get("synthetic", False),
    )
