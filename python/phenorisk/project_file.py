"""A new release's `dbt_project.yml`, with all that a study had put in its own."""

import re
import textwrap
from typing import Any

import yaml

from phenorisk.errors import InputError

_HOOKS = "on-run-start"
_OUR_HOOK = "check_invocation()"


def upgraded_project(shipped: str, own: bytes) -> str:
    """Only what differs from the shipped text is written anew, so that its comments stay."""
    theirs = yaml.safe_load(own)
    if not isinstance(theirs, dict) or not isinstance(theirs.get("vars") or {}, dict):
        raise InputError("it is not a dbt project file")
    ours = yaml.safe_load(shipped)
    values = theirs.pop("vars", None) or {}
    hooks = theirs.pop(_HOOKS, None) or []
    merged = _merged(ours, theirs)
    merged["profile"] = theirs.get("profile", ours["profile"])
    merged["require-dbt-version"] = ours["require-dbt-version"]
    hooks = [hooks] if isinstance(hooks, str) else hooks
    if own_hooks := [each for each in hooks if _OUR_HOOK not in each]:
        merged[_HOOKS] = [ours[_HOOKS], *own_hooks]
    # A study's values always win, so that an upgrade changes no setting.
    settings = _block("vars", "", shipped)
    text = shipped.replace(settings, _with_values(settings, ours["vars"], values, "  "))
    return _with_values(text, ours, merged, "")


def _merged(ours: Any, theirs: Any) -> Any:
    """Both sides' keys and items. Where they disagree, the SQL needs the shipped value."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return theirs | {key: _merged(value, theirs.get(key)) for key, value in ours.items()}
    if isinstance(ours, list) and isinstance(theirs, list):
        return ours + [each for each in theirs if each not in ours]
    return ours


def _with_values(text: str, present: dict[str, Any], wanted: dict[str, Any], indent: str) -> str:
    for key, value in wanted.items():
        written = yaml.safe_dump({key: value}, sort_keys=False, allow_unicode=True)
        written = textwrap.indent(written, indent)
        if key not in present:
            text += f"\n{written}"
        elif value != present[key]:
            text = text.replace(f"\n{_block(key, indent, text)}", f"\n{written}", 1)
    return text


def _block(key: str, indent: str, text: str) -> str:
    """The key's line, and the lines indented under it."""
    found = re.search(rf"(?m)^{indent}{re.escape(key)}:.*\n(\n*{indent} .*\n)*", text)
    assert found, key
    return found[0]
