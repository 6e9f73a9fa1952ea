"""Files derived from the input, kept so that a CSV is parsed once and not once a model."""

import hashlib
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path

CACHE_FOLDER = "phenorisk.cache"


def fingerprint(path: Path) -> tuple[object, ...]:
    """Changes whenever the file is written or replaced, even by a copy that keeps its date."""
    status = path.stat()
    return (str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


class Cache:
    def __init__(self, output: Path) -> None:
        self.folder = output.resolve() / CACHE_FOLDER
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

    def drop_unused(self) -> int:
        """Copies of patient data should not outlive their use. Returns how many there were."""
        unused = set(self.folder.iterdir()) - self._used
        for entry in unused:
            _remove(entry)
        return len(unused)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
