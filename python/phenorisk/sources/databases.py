"""Which databases a build reads: one that `PHENORISK_CDM` names, or a `.yml` list of them."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from phenorisk.errors import InputError, blaming
from phenorisk.sources.flat.entries import FlatTable, flat_table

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


@dataclass(frozen=True)
class Inputs:
    databases: list[Database]
    vocabulary: Path | None = None  # Of each database that names no other.
    tables: dict[str, FlatTable] = field(default_factory=dict)


def read_inputs(cdm: str, vocabulary: str = "") -> Inputs:
    path = resolve(cdm, Path.cwd())
    shared = resolve(vocabulary, Path.cwd()) if vocabulary else None
    if path.suffix.lower() not in (".yml", ".yaml"):
        name = path.name if path.is_dir() else path.stem
        return Inputs([Database(name, Location(path), Location(shared or path))], shared)
    with blaming(path):
        entries, paths = _read_list(path)
        shared = shared or paths.get("vocabulary")
        tables = _flat_tables(entries, path.parent)
        place = Location(shared) if shared else None
        databases = [_database(name, each, path.parent, place) for name, each in entries.items()]
    return Inputs(databases, shared, tables)


def output_of(path: Path) -> Path | None:
    """The one output folder that a list is for, if it names one."""
    with blaming(path):
        return _read_list(path)[1].get("output")


def resolve(text: str, base: Path) -> Path:
    # `Path.expanduser` fails on a file whose name begins with a tilde.
    return (base / os.path.expanduser(text)).resolve()  # noqa: PTH111


def _read_list(path: Path) -> tuple[dict[str, Any], dict[str, Path]]:
    """Its entries, and the paths that its other keys give."""
    loader = yaml.SafeLoader(path.read_bytes())
    sections = _named(loader.get_single_node(), "key")
    if "databases" not in sections or sections.keys() - {"databases", "vocabulary", "output"}:
        raise InputError(
            "the file must hold one key, `databases:`, and may add `vocabulary:` and `output:`"
        )
    listed = _named(sections.pop("databases"), "database")
    entries = {name: loader.construct_object(node, deep=True) for name, node in listed.items()}
    if not entries:
        raise InputError("`databases:` must list entries such as `ccae: {path: ccae/}`")
    for name, node in sections.items():
        if not isinstance(node, yaml.ScalarNode) or not node.value:
            raise InputError(f"`{name}` must be a path")
    return entries, {name: resolve(node.value, path.parent) for name, node in sections.items()}


def _named(mapping: yaml.Node | None, kind: str) -> dict[str, yaml.Node]:
    """Names as written: loading the file whole would drop a repeated one and turn `no` false."""
    nodes = {}
    for key, node in mapping.value if isinstance(mapping, yaml.MappingNode) else []:
        if str(key.value) in nodes:
            raise InputError(f"{kind} {key.value} is listed twice")
        nodes[str(key.value)] = node
    return nodes


def _flat_tables(entries: dict[str, Any], base: Path) -> dict[str, FlatTable]:
    """Takes them out of `entries`."""
    tables = {}
    for name, entry in list(entries.items()):
        if isinstance(entry, dict) and "table" in entry:
            with blaming(f"table {name}"):
                if not isinstance(entry["table"], str):
                    raise InputError("`table` must be a path")
                tables[name] = flat_table(name, resolve(entry["table"], base), entries.pop(name))
    return tables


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
        Location(resolve(entry[path], base) if entry.get(path) else None, entry.get(schema))
        for path, schema in (("path", "schema"), ("vocabulary", "vocabulary_schema"))
    )
    vocabulary = own if own.path or own.schema else shared or data
    return Database(
        name, data, vocabulary, entry.get("held_out", False), entry.get("synthetic", False)
    )
