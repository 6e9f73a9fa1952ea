"""The whole default build on one database, and its docs."""

from pathlib import Path

from harness import Study, claims


def run(work: Path, n_people: int, seed: int) -> None:
    study = Study(work, cdm=claims(work, n_people, seed))
    print(f"whole build: {study.dbt('build')}")
    print(f"  {study.slowest_stages(10, also=('published',))}")
    print(f"dbt docs generate: {study.dbt('docs', 'generate')}")
