"""Replacing a folder of the output all at once."""

import ctypes
import os
import shutil
import sys
from pathlib import Path

_AT_CURRENT_FOLDER, _RENAME_EXCHANGE = -100, 2


def replace_folder(draft: Path, target: Path) -> Path | None:
    """Puts `draft` in place of `target`. Returns where the old folder now is, if there was one.

    On Linux this is one step. Elsewhere it is two renames, between which there is no folder.
    """
    if not target.exists():
        draft.rename(target)
        return None
    exchange = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    if (
        exchange
        and exchange(
            _AT_CURRENT_FOLDER,
            os.fsencode(draft),
            _AT_CURRENT_FOLDER,
            os.fsencode(target),
            _RENAME_EXCHANGE,
        )
        == 0
    ):
        return draft
    old = target.rename(draft.with_name(f"{draft.name}.old"))
    draft.rename(target)
    return old


def publish_folder(draft: Path, target: Path) -> None:
    """Replaces what the last build put in `target`, and keeps anything else that someone put there."""
    if target.is_symlink():
        # The link stays. A rename works only within one disk, so the draft moves beside its target.
        target = target.resolve()
        beside = target.with_name(f".{target.name}.publishing")
        shutil.rmtree(beside, ignore_errors=True)
        draft = Path(shutil.move(draft, beside))
    listing = target / ".published"
    ours = set(listing.read_text(encoding="utf-8").splitlines()) if listing.exists() else set()
    names = sorted(
        path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()
    )
    (draft / listing.name).write_text("\n".join(names), encoding="utf-8")
    for path in target.rglob("*"):
        name = path.relative_to(target).as_posix()
        if path.is_file() and name not in ours and not (draft / name).exists():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, draft / name)
    if old := replace_folder(draft, target):
        shutil.rmtree(old, ignore_errors=True)
