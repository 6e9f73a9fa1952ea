"""Saved models of one task, validated in another database and applied to its patients."""

import shutil
from pathlib import Path

from harness import Study, claims


def run(work: Path, n_people: int, seed: int) -> None:
    models = work / "saved_models"
    if not models.exists():
        origin = Study(work, ("outpatient_death",), cdm=claims(work, 20_000, 99))
        origin.dbt("build")
        shutil.copytree(origin.folder / "output/models/claims_20000_99/outpatient_death", models)
    study = Study(work, cdm=claims(work, n_people, seed), models=models)
    chosen = ("--select", "+patient_risks", "+external_validation")
    print(
        f"validating and scoring: {study.dbt('build', *chosen, '--vars', 'score_date: 2019-06-01')}"
    )
    print(f"  {study.slowest_stages(5, also=('int_external_assessments', 'patient_risks'))}")
