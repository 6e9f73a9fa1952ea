"""The demo, from no output at all; then again with one more task, which alone should be fitted."""

import re
from pathlib import Path

from harness import Study


def run(work: Path, n_people: int, seed: int) -> None:
    study = Study(work, demo_people=n_people)
    print(f"demo: {study.dbt('build')}")
    print(f"  {study.slowest_stages()}")
    with (study.folder / "seeds/study/tasks.csv").open("a") as tasks:
        tasks.write("added,1160,1155,1,180\n")
    again = study.dbt("build")
    fitted = re.findall(r"(?m)^\S+ \S+ (\S+) (\S+): ok", again.output)
    n_new = sum(task == "added" for task, _ in fitted)
    others = {design for task, design in fitted if task != "added"}
    print(
        f"with one more task: {again}; {again.output.count('unchanged')} models kept, {n_new} new"
    )
    print(f"  also fitted: {sorted(others)}")
