"""`phenorisk init`: a study folder of one's own, and bringing it up to date after an upgrade."""

import hashlib
import json
from codecs import BOM_UTF8
from pathlib import Path

from phenorisk.errors import InputError, blaming
from phenorisk.project_file import upgraded_project

RECEIPT = ".phenorisk.json"
_FOLDERS = ("analyses", "macros", "models", "seeds", "tests/dbt")
_PROJECT_FILE = "dbt_project.yml"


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


def init(folder: Path) -> list[str]:
    """Returns what the user should know about files that they had edited."""
    with blaming(folder):
        receipt = folder / RECEIPT
        if not receipt.exists() and (folder / _PROJECT_FILE).exists():
            raise InputError("it holds another dbt project; choose a new folder")
        earlier = json.loads(receipt.read_text()) if receipt.exists() else {}
        shipped = shipped_files()
        digests = _digests(shipped)
        # Nothing is written until every file has been read, so that a refusal changes none.
        changes: dict[Path, bytes | None] = {}
        notes = []
        for name in sorted(shipped.keys() | earlier.keys()):
            path, content = folder / name, shipped.get(name)
            if not path.exists():
                changes[path] = content
            elif earlier.get(name) != digests.get(name):
                with blaming(name):
                    own_changes, note = _update(path, content, earlier.get(name))
                changes |= own_changes
                notes += [note] if note else []
        for path, content in changes.items():
            path.unlink(missing_ok=True)
            if content is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        receipt.write_text(json.dumps(digests, indent=0))
    return notes


def _update(
    path: Path, content: bytes | None, earlier: str | None
) -> tuple[dict[Path, bytes | None], str | None]:
    """For a file that this release changes or drops: what to write, in order, and what to say."""
    own = path.read_bytes()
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
    return {
        yours: own,
        path: content,
    }, f"A file that you had edited is {done}; your version is {yours}"
