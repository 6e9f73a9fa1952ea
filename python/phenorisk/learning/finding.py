"""Where learners' files are. It loads none, so that every dbt command can afford it."""

from pathlib import Path


def learner_files() -> dict[str, Path]:
    """By `algorithm`: those of the package, and those in the study folder's `learners/`."""
    folders = (Path("learners").resolve(), Path(__file__).parents[1] / "learners")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("[a-z]*.py"))}
