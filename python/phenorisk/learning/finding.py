"""Where learners' files are. It loads none, so that every dbt command can afford it."""

import hashlib
from pathlib import Path

from phenorisk.errors import InputError

_SHIPPED = Path(__file__).parents[1] / "learners"


def learner_files() -> dict[str, Path]:
    """By `algorithm`: those of the package, and those in the study folder's `learners/`."""
    own, shipped = (
        {path.stem: path for path in sorted(folder.glob("[a-z]*.py"))}
        for folder in (Path("learners").resolve(), _SHIPPED)
    )
    for name in sorted(own.keys() & shipped.keys()):
        raise InputError(f"learners/{name}.py has the name of a shipped learner; rename the file")
    return own | shipped


def own_file_digest(algorithm: str) -> str | None:
    """A release keeps its own learners' risks. Nothing keeps a study's, so its models name the file."""
    path = learner_files()[algorithm]
    if path.parent == _SHIPPED:
        return None
    return hashlib.sha256(path.read_text("utf-8-sig").strip().encode()).hexdigest()
