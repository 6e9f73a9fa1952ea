"""The whole build on eight databases of one size. Compare its memory with that of `build`."""

import json
from pathlib import Path

from harness import Study, claims


def run(work: Path, n_people: int, seed: int) -> None:
    listed = {f"site_{each}": str(claims(work, n_people, seed + each)) for each in range(8)}
    (work / "eight.yml").write_text(json.dumps({"databases": listed}))
    study = Study(work, cdm=work / "eight.yml")
    print(f"eight databases: {study.dbt('build')}")
    print(f"  {study.slowest_stages(10, also=('int_external_assessments', 'published'))}")
    largest = sorted(study.stages().items(), key=lambda stage: -stage[1][1])[:5]
    print("  most memory:", ", ".join(f"{name} {gb:.1f} GB" for name, (_, gb) in largest))
