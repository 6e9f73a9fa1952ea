"""The review worksheet, as a file that a spreadsheet opens."""

import hashlib
from pathlib import Path
from typing import Any

import pyarrow as pa

from phenorisk.engines.access import fetch_sorted, patient_store
from phenorisk.sources.files.seeds import write_seed


def write_worksheet(session: Any, sheet: Any) -> pa.Table:
    folder = patient_store(session).parent
    path, receipt = folder / "review_worksheet.csv", folder / ".review_worksheet.sha256"
    if path.exists() and (not receipt.exists() or receipt.read_text() != _digest(path)):
        # Someone has typed answers here that may not be in the seed yet.
        kept = path.replace(path.with_stem(f"review_worksheet_edited_{_digest(path)[:8]}"))
        print(f"The edited worksheet is kept as {kept}", flush=True)
    rows = fetch_sorted(sheet, "rank nulls last, concept_id, decision, phenotype, note")
    # Excel needs the byte-order mark to read UTF-8.
    write_seed(path, rows.column_names, rows.to_pylist(), encoding="utf-8-sig")
    receipt.write_text(_digest(path))
    return pa.table({"file_name": [path.name]})


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
