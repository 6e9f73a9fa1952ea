"""Reading a CDM from CSV, and importing ATLAS definitions."""

from pathlib import Path

import duckdb
from circe import DEFINITIONS
from harness import ROOT, Study, claims, measure
from phenorisk.sql import literal


def run(work: Path, n_people: int, seed: int) -> None:
    folder = work / f"csv_{n_people}_{seed}"
    folder.mkdir(exist_ok=True)
    for path in claims(work, n_people, seed).iterdir():
        duckdb.execute(f"copy (from {literal(path)}) to {literal(folder / f'{path.stem}.csv')}")
    size = sum(path.stat().st_size for path in folder.iterdir()) / 1e9
    study = Study(work, cdm=folder)
    study.dbt("parse")
    for label in (f"checking {size:.1f} GB of CSV", "the next command"):
        print(f"{label}: {study.dbt('run', '--select', 'stg_omop__events')}")
    # With no Phenotype Library here, the project's own definitions.
    files = sorted((DEFINITIONS if DEFINITIONS.is_dir() else ROOT / "definitions").glob("*.json"))
    for chosen in (files[:1], files):
        command = ["phenorisk", "import-atlas", "--replace", *map(str, chosen)]
        print(
            f"importing {len(chosen)} ATLAS files: {measure(command, study.folder, {}, may_fail=True)}"
        )
