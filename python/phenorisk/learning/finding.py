"""Where learners' files are. It loads none, so that every dbt command can afford it."""

import hashlib
from pathlib import Path

_SHIPPED = Path(__file__).parents[1] / "learners"


def learner_files() -> dict[str, Path]:
    """By `algorithm`: those of the package, and those in the study folder's `learners/`."""
    folders = (Path("learners").resolve(), _SHIPPED)
    return {path.stem: path for folder in folders for path in sorted(folder.glob("[a-z]*.py"))}


def own_file_digest(algorithm: str) -> str | None:
    """A release keeps its own learners' risks. Nothing keeps a study's, so its models name the file."""
    path = learner_files()[algorithm]
    if path.parent == _SHIPPED:
        return None
    return hashlib.sha256(path.read_text("utf-8-sig").strip().encode()).hexdigest()
