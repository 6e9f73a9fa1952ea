"""One task with its four designs and its score, from loaded seeds to `model_performance`."""

from pathlib import Path

from harness import Study, claims


def run(work: Path, n_people: int, seed: int) -> None:
    study = Study(work, ("outpatient_death",), cdm=claims(work, n_people, seed))
    study.dbt("seed")
    print(f"one task: {study.dbt('run', '--select', '+model_performance')}")
    print(f"  {study.slowest_stages()}")
