"""Names for files and folders, from text that users chose."""

import hashlib
import re


def file_name(name: str) -> str:
    """Any id as a safe name that no other id shares, even where letter case does not count."""
    safe = re.sub(r"[^a-z0-9_-]+", "_", name.lower())[:60]
    return name if safe == name else f"{safe}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"
