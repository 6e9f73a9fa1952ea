"""`phenorisk init`: a study folder of one's own, and bringing it up to date after an upgrade."""

import hashlib
import json
import re
from pathlib import Path

import yaml

from phenorisk.errors import InputError, blaming

RECEIPT = ".phenorisk.json"
_FOLDERS = ("analyses", "macros", "models", "seeds", "tests/dbt")
_PROJECT_FILE = "dbt_project.yml"
_SETTING = re.compile(r"^  (\w+): (.*)$", re.MULTILINE)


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


def _digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest()[:16] for name, content in files.items()}


def check_up_to_date(folder: Path) -> None:
    """The SQL in a study folder must be that of the Python which it calls."""
    receipt = folder / RECEIPT
    if receipt.exists() and json.loads(receipt.read_text()) != _digests(shipped_files()):
        raise InputError(
            "This study folder is from another release of phenorisk. Run `phenorisk init .` in it, "
            "which keeps your seeds and settings"
        )


def init(folder: Path) -> list[Path]:
    """Seeds are written only where absent. Returns the copies kept of other files that were edited."""
    with blaming(folder):
        receipt = folder / RECEIPT
        if not receipt.exists() and (folder / _PROJECT_FILE).exists():
            raise InputError("it holds another dbt project; choose a new folder")
        earlier = json.loads(receipt.read_text()) if receipt.exists() else {}
        shipped = shipped_files()
        digests = _digests(shipped)
        kept = []
        for name in sorted(shipped.keys() | earlier.keys()):
            path, content = folder / name, shipped.get(name)
            if path.exists():
                if path.suffix == ".csv" or earlier.get(name) == digests.get(name):
                    continue
                own = path.read_bytes()
                if _digests({name: own})[name] != earlier.get(name):
                    kept.append(
                        path.with_name(f"{path.name}.{_digests({name: own})[name][:6]}.yours")
                    )
                    kept[-1].write_bytes(own)
                if name == _PROJECT_FILE and content:
                    content = _with_settings(content.decode(), own.decode("utf-8-sig")).encode()
                path.unlink()
            if content is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
        receipt.write_text(json.dumps(digests, indent=0))
    return kept


def _with_settings(shipped: str, own: str) -> str:
    """The new project file with the study's own values, so that an upgrade changes no setting."""
    values = yaml.safe_load(own).get("vars") or {}
    return _SETTING.sub(
        lambda line: (
            f"  {line[1]}: {json.dumps(values[line[1]], default=str)}"
            if line[1] in values
            else line[0]
        ),
        shipped,
    )
