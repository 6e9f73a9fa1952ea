"""`phenorisk init`: a study folder of one's own, and bringing it up to date after an upgrade."""

import hashlib
import json
import re
from codecs import BOM_UTF8
from pathlib import Path

from phenorisk.errors import InputError, blaming
from phenorisk.project_file import upgraded_project

RECEIPT = ".phenorisk.json"
_FOLDERS = ("analyses", "macros", "models", "seeds", "tests/dbt")
_PROJECT_FILE = "dbt_project.yml"
_TASKS = "seeds/study/tasks.csv"


def shipped_files() -> dict[str, bytes]:
    """The dbt project: inside the package if it was installed, and around it in a checkout."""
    package = Path(__file__).parent
    root = package / "project" if (package / "project").is_dir() else package.parents[1]
    paths = [root / name for name in (_PROJECT_FILE, "profiles.yml", ".gitignore")]
    paths += [
        path
        for name in _FOLDERS
        for path in sorted((root / name).rglob("*.*"))
        if path.suffix != ".pyc"
    ]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: _digest(content) for name, content in files.items()}


def check_up_to_date(folder: Path) -> None:
    """The SQL in a study folder must be that of the Python which it calls."""
    receipt = folder / RECEIPT
    if receipt.exists() and json.loads(receipt.read_text()) != _digests(shipped_files()):
        raise InputError(
            "This study folder is from another release of phenorisk. Run `phenorisk init .` in it, "
            "which keeps your seeds and settings"
        )


def init(folder: Path, is_blank: bool = False) -> list[str]:
    """Returns what the user should know about files that they had edited."""
    with blaming(folder):
        receipt = folder / RECEIPT
        if not receipt.exists() and (folder / _PROJECT_FILE).exists():
            raise InputError("it holds another dbt project; choose a new folder")
        if receipt.exists() and is_blank:
            raise InputError("it is a study folder already; --blank is for a new one")
        earlier = json.loads(receipt.read_text()) if receipt.exists() else {}
        shipped = shipped_files()
        digests = _digests(shipped)
        if is_blank:  # The receipt has the shipped files, so these count as the user's edits.
            shipped |= _blanked(shipped)
        moved_from = _moves(earlier.keys() - shipped.keys(), shipped.keys() - earlier.keys())
        # Nothing is written until every file has been read, so that a refusal changes none.
        changes: dict[Path, bytes | None] = {}
        notes = []
        for name in sorted((shipped.keys() | earlier.keys()) - set(moved_from.values())):
            was = moved_from.get(name, name)
            path, content = folder / name, shipped.get(name)
            found = [each for each in dict.fromkeys((path, folder / was)) if each.exists()]
            if len({each.read_bytes() for each in found} - {content}) > 1:
                raise InputError(f"{was} has moved to {name}, which exists too; keep one")
            own = found[-1].read_bytes() if found else None
            if was != name:
                changes |= {path: own, folder / was: None}
            if own is None:
                changes[path] = content
            elif earlier.get(was) != digests.get(name):
                with blaming(name):
                    own_changes, note = _update(path, own, content, earlier.get(was))
                changes |= own_changes
                notes += [note] if note else []
        _write(folder, changes)
        receipt.write_text(json.dumps(digests, indent=0))
    return notes


def _blanked(shipped: dict[str, bytes]) -> dict[str, bytes]:
    return {
        _TASKS: shipped[_TASKS].splitlines(keepends=True)[0],
        _PROJECT_FILE: re.sub(
            rb"(?m)^  parts: \[.*\]", b"  parts: [study]", shipped[_PROJECT_FILE]
        ),
    }


def _moves(dropped: set[str], added: set[str]) -> dict[str, str]:
    """The old path of each file that has changed folder, so that a user's edits go with it."""
    by_name = {Path(each).name: each for each in sorted(dropped)}
    return {new: old for new in sorted(added) if (old := by_name.pop(Path(new).name, None))}


def _write(folder: Path, changes: dict[Path, bytes | None]) -> None:
    """Removals come last, so that an interruption loses no edit."""
    for path, content in sorted(changes.items(), key=lambda change: change[1] is None):
        path.unlink(missing_ok=True)
        if content is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            continue
        for parent in path.parents:
            if parent != folder and parent.is_dir() and not any(parent.iterdir()):
                parent.rmdir()


def _update(
    path: Path, own: bytes, content: bytes | None, earlier: str | None
) -> tuple[dict[Path, bytes | None], str | None]:
    """For a file that this release changes or drops: what to write, in order, and what to say."""
    plain = own.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
    forms = (own, plain, plain.replace(b"\n", b"\r\n"))
    is_edited = earlier not in [*map(_digest, forms)] and content not in forms
    if content and path.name == _PROJECT_FILE:
        content = upgraded_project(content.decode().replace("\r\n", "\n"), own).encode()
    if not is_edited:
        return {path: content}, None
    if content and path.name == ".gitignore":  # Their lines may be all that keeps data out of git.
        added = [line for line in content.splitlines() if line not in plain.splitlines()]
        return {path: b"\n".join([*plain.splitlines(), *added, b""])}, None
    if path.suffix == ".csv":
        new = path.with_name(f"{path.name}.new")
        note = f"You had edited {path}, so it is kept. This release changes it too; see {new}"
        return ({new: content}, note) if content else ({}, None)
    yours = path.with_name(f"{path.name}.{_digest(own)[:6]}.yours")
    done = "updated, with your settings" if path.name == _PROJECT_FILE else "replaced"
    done = done if content else "no longer used"
    note = f"A file that you had edited is {done}; your version is {yours}"
    return {yours: own, path: content}, note
