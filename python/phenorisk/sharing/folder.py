"""The output folder: one build at a time, outputs of one run at a time, and nothing deleted."""

import errno
import json
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import BaseFileLock, FileLock, Timeout

from phenorisk.errors import InputError, blaming
from phenorisk.sharing.file_names import file_name

LISTING = ".published"
_DRAFT, _COMPLETE = ".publishing", ".publishing-complete"


def lock(output: Path) -> BaseFileLock:
    """Held for as long as the result is, and never past the end of the process."""
    held = FileLock(output.resolve() / ".lock", timeout=0, thread_local=False, is_singleton=True)
    try:
        held.acquire()
    except Timeout:
        raise InputError(
            "another dbt command is using it. Wait for that to end, or set another PHENORISK_OUTPUT"
        ) from None
    return held


def new_draft(output: Path) -> Path:
    return _emptied(output / _DRAFT)


def publish_draft(output: Path) -> list[Path]:
    """Each entry of the draft replaces its namesake. Returns the folders that now hold those."""
    draft = output / _DRAFT
    for folder in filter(Path.is_dir, draft.iterdir()):
        (folder / LISTING).write_text("\n".join(_files(folder)), encoding="utf-8")
    draft.rename(output / _COMPLETE)
    return finish_publishing(output)


def finish_publishing(output: Path) -> list[Path]:
    """Can be killed at any point and called again: what is still in the draft is still to do.

    Every old output leaves before any new one arrives, so two runs never stand side by side.
    """
    draft = output / _COMPLETE
    if not draft.is_dir():
        return []
    # `results/` dates the reports, so it is the last to leave and the first to arrive.
    entries = sorted(draft.glob("[!.]*"), key=lambda path: (path.name == "results", path.name))
    kept = []
    for new in entries:
        old = (output / new.name).resolve()  # A link stays, and what it points to is replaced.
        with blaming(f"Publishing stopped, and the next command will go on with it: {old}"):
            if old.is_dir() and not any(old.iterdir()):
                old.rmdir()
            if old.exists():
                _copy_users_files(old, new)
                kept.append(_place_for(output, new.name))
                _move(old, kept[-1] / new.name)
    for new in reversed(entries):
        with blaming(output / new.name):
            _move(new, (output / new.name).resolve())
    shutil.rmtree(draft)
    return sorted(set(kept))


def published_files(folder: Path) -> list[str]:
    """What a build put in `results/` or `models/`, as opposed to what someone added."""
    listing = folder / LISTING
    return listing.read_text(encoding="utf-8").splitlines() if listing.exists() else []


def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _copy_users_files(old: Path, new: Path) -> None:
    if not (old.is_dir() and new.is_dir()):
        return
    shutil.copymode(old, new)
    for name in set(_files(old)) - {LISTING, *published_files(old), *published_files(new)}:
        (new / name).parent.mkdir(parents=True, exist_ok=True)
        (new / name).unlink(missing_ok=True)
        shutil.copy2(old / name, new / name, follow_symlinks=False)


def _place_for(output: Path, name: str) -> Path:
    """`models/` may be older than the rest, since a build that applies models leaves it."""
    run_id = file_name(_run_id(output / name) or _run_id(output / "results") or "unknown")
    places = (output / "earlier" / (f"{run_id}-{n}" if n > 1 else run_id) for n in count(1))
    return next(place for place in places if not os.path.lexists(place / name))


def _run_id(folder: Path) -> str | None:
    for path in (folder / name for name in published_files(folder)):
        # A file may be empty, damaged or gone, and the next says the same.
        with suppress(OSError, ValueError, LookupError, TypeError, pa.ArrowException):
            if path.suffix == ".json":
                return str(json.loads(path.read_bytes())["run_id"])
            with pq.ParquetFile(path) as file:
                return str(file.read(["run_id"])["run_id"][0])
    return None


def _move(source: Path, target: Path) -> None:
    """Whole or not at all under either name, even from one disk to another."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        source.rename(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        arriving, leaving = (
            _emptied(each.with_name(f".{each.name}.moving")) for each in (target, source)
        )
        source.copy_into(arriving, follow_symlinks=False, preserve_metadata=True).rename(target)
        source.rename(leaving / source.name)
        shutil.rmtree(leaving)
        arriving.rmdir()


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder
