"""Files derived from the input, kept so that a CSV is parsed once and not once a model."""

import hashlib
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path


def fingerprint(path: Path) -> tuple[object, ...]:
    """Changes whenever the file is written or replaced, even by a copy that keeps its date."""
    status = path.stat()
    return (str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


class Cache:
    def __init__(self, output: Path) -> None:
        self.folder = output.resolve() / "phenorisk.cache"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.session = uuid.uuid4().hex
        self._used: set[Path] = set()

    def get(self, key: object, write: Callable[[Path], object]) -> Path:
        """The entry for `key`; `write` makes it, as a file or a folder, if it is not there."""
        entry = self.folder / hashlib.sha256(repr(key).encode()).hexdigest()[:24]
        if not entry.exists():
            draft = entry.with_suffix(".draft")
            _remove(draft)
            write(draft)
            draft.rename(entry)
        self._used.add(entry)
        return entry

    def drop_unused(self) -> None:
        """Copies of patient data should not outlive their use."""
        for entry in set(self.folder.iterdir()) - self._used:
            _remove(entry)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
