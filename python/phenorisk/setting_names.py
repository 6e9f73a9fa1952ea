"""Finding vars that were meant as study settings, and that dbt would pass over in silence."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches
from pathlib import Path
from typing import Any

lazy from dbt.config.project import load_yml_dict, vars_data_from_root

from phenorisk.errors import InputError

_PACKAGE = "phenorisk"
_NOT_CODE = ("target", "logs", "output", "venv")


def check_variable_names(known: Sequence[str]) -> None:
    """With `PHENORISK_MODEL` passed over, a build would train where it was meant to validate."""
    for name in os.environ:
        package, _, setting = name.lower().partition("_")
        if package == _PACKAGE and setting not in known:
            for likely in get_close_matches(setting, known, 1, 0.7):
                raise InputError(
                    f"Unknown variable {name}; did you mean PHENORISK_{likely.upper()}?"
                )


def file_vars(project: Path) -> tuple[str, dict[str, Any]]:
    """The file that has the project's vars, and those in force for this package."""
    name = "vars.yml" if (values := vars_data_from_root(str(project))) else "dbt_project.yml"
    values = values or load_yml_dict(str(project / name)).get("vars") or {}
    scoped = values.get(_PACKAGE)
    return name, values | (scoped if isinstance(scoped, dict) else {})


def check_setting_names(project: Path, given: Mapping[str, Any], settings: Sequence[str]) -> None:
    """`given` is `--vars`. A var that some code in the project reads is never a mistake."""
    name, in_file = file_vars(project)
    if not isinstance(in_file.get(_PACKAGE, {}), dict):
        raise InputError(f"{name}: `{_PACKAGE}:` under `vars` must have settings below it")
    for place, values in (("--vars", given), (name, in_file)):
        for names, fault in _suspects(values, settings, has_scopes=values is not given):
            if not _is_read(names, project):
                raise InputError(f"{fault} ({place})")


def _suspects(
    values: Mapping[str, Any], settings: Sequence[str], has_scopes: bool
) -> Iterator[tuple[list[str], str]]:
    for name, value in values.items():
        if name in settings or (has_scopes and name == _PACKAGE):
            continue
        if likely := _likely(str(name), settings):
            yield [str(name)], f"Unknown setting {name}; did you mean {likely}?"
        for inner in value if isinstance(value, dict) else ():
            if inner in settings:
                fault = f"Setting {inner} has no effect under `{name}:`; move it up a level"
                yield [str(name), inner], fault


def _likely(name: str, settings: Sequence[str]) -> str | None:
    """The closest setting that is spelled nearly alike, holds the name, or shares two words."""
    words = set(re.findall(r"[a-z0-9]+", name.lower()))
    closeness = {each: SequenceMatcher(None, name.lower(), each).ratio() for each in settings}
    near = [
        each
        for each in settings
        if closeness[each] >= 0.8 or len(words & set(each.split("_"))) >= min(len(words) or 1, 2)
    ]
    return max(near, key=closeness.__getitem__, default=None)


def _is_read(names: list[str], project: Path) -> bool:
    either = "|".join(map(re.escape, names))
    call = re.compile(rf"""\bvar\(\s*['"]({either})['"]""".encode())
    for folder, inner, files in os.walk(project):
        inner[:] = [each for each in inner if each not in _NOT_CODE and not each.startswith(".")]
        paths = (Path(folder, each) for each in files if each.endswith((".sql", ".yml", ".yaml")))
        if any(call.search(path.read_bytes()) for path in paths if path.is_file()):
            return True
    return False
