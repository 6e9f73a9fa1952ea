"""Running dbt on generated data, with wall time and peak memory."""

import json
import math
import os
import shutil
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import Any

import duckdb
import psutil
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import SITES
from phenorisk.sources.contract import TABLES
from phenorisk.sql import literal

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    output: str
    samples: list[tuple[float, dict[str, float]]]  # Resident GB by kind of process, over time.

    def peak_gb(self, kind: str = "dbt", start: float = 0, end: float = math.inf) -> float:
        return max(
            (sizes.get(kind, 0) for at, sizes in self.samples if start <= at <= end), default=0
        )

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_gb():.1f} GB"


def measure(
    command: list[str], folder: Path, settings: dict[str, str], may_fail: bool = False
) -> Measurement:
    """The whole process, from start to exit, with its memory read twenty times a second."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PHENORISK_")}
    environment |= {f"PHENORISK_{name.upper()}": value for name, value in settings.items()}
    log, samples = folder / "benchmark.log", []
    started = time.perf_counter()
    with log.open("w") as output:
        program = Path(sys.executable).with_name(command[0])
        process = psutil.Popen(
            [program, *command[1:]], cwd=folder, env=environment, stdout=output, stderr=output
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                samples.append((time.time(), _memory(process, "spark" in command)))
            time.sleep(0.05)
    if process.returncode and not may_fail:
        raise SystemExit(log.read_text()[-4000:])
    return Measurement(time.perf_counter() - started, log.read_text(), samples)


def _memory(process: Any, on_spark: bool) -> dict[str, float]:
    """Spark's driver is dbt's own child; its executors and their Python are further down."""
    sizes = {"dbt": [process]}
    if on_spark:
        driver = process.children()
        sizes |= {
            "driver": driver,
            "executors": [each for java in driver for each in java.children(True)],
        }
    return {
        kind: sum(each.memory_info().rss for each in group) / 1e9 for kind, group in sizes.items()
    }


def from_tests(name: str) -> Any:
    """A helper module of the tests."""
    sys.path.append(str(ROOT / "tests"))
    return import_module(f"support.{name}")


def claims(work: Path, n_people: int, seed: int = 0) -> Path:
    """A claims-like database, kept between runs."""
    folder = work / f"claims_{n_people}_{seed}"
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        _write_claims(draft, n_people, seed)
        draft.rename(folder)
    return folder


def _write_claims(folder: Path, n_people: int, seed: int) -> None:
    """The demo's records, with the record, visit and source ids that a real CDM fills in."""
    write_database(folder, SITES[0], n_people, seed)
    for table in TABLES:
        path = folder / f"{table.name}.parquet"
        if path.exists() and "visit_occurrence_id" in table.types:
            _, concept, start = table.required_columns
            ids = {
                "visit_occurrence_id": f"person_id * 4000 + ({start} - date '2013-01-01')",
                concept.replace("concept", "source_concept"): f"{concept} + 5000000000",
                f"{table.name}_id": "file_row_number + 1",
            }
            added = ", ".join(f"{value} as {name}" for name, value in ids.items())
            duckdb.execute(
                f"copy (select * exclude (file_row_number), {added} "
                f"from read_parquet({literal(path)}, file_row_number = true)) "
                f"to {literal(folder / 'next')} (format parquet)"
            )
            (folder / "next").replace(path)


class Study:
    """A fresh copy of the project."""

    def __init__(self, work: Path, tasks: tuple[str, ...] = (), **settings: object) -> None:
        self.folder = work / "study"
        self.settings = {name: str(value) for name, value in settings.items()}
        shutil.rmtree(self.folder, ignore_errors=True)
        for part in ("analyses", "macros", "models", "seeds", "tests/dbt"):
            shutil.copytree(ROOT / part, self.folder / part)
        for name in ("dbt_project.yml", "profiles.yml"):
            shutil.copy(ROOT / name, self.folder)
        if tasks:
            self.keep_tasks(tasks)

    def leave_out_screening(self) -> None:
        """Its models are fitted with the tasks', so `+model_performance` would time them too."""
        path = self.folder / "dbt_project.yml"
        path.write_text(path.read_text().replace("discovery, screening]", "discovery]", 1))

    def keep_tasks(self, tasks: tuple[str, ...]) -> None:
        header, *rows = (ROOT / "seeds/study/tasks.csv").read_text().splitlines(keepends=True)
        kept = [row for row in rows if row.split(",")[0] in tasks]
        (self.folder / "seeds/study/tasks.csv").write_text(header + "".join(kept))

    def dbt(self, *arguments: str) -> Measurement:
        self.last = measure(["dbt", *arguments], self.folder, self.settings)
        return self.last

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        with duckdb.connect(self.folder / "output/phenorisk.duckdb", read_only=True) as connection:
            return connection.sql(query).fetchall()

    def stages(self) -> dict[str, tuple[float, float]]:
        """Each node's seconds in the last run, and the process's peak GB meanwhile. Two run at once."""
        stages = {}
        for each in json.loads((self.folder / "target/run_results.json").read_text())["results"]:
            times = [
                datetime.fromisoformat(step[edge]).timestamp()
                for step in each["timing"]
                for edge in ("started_at", "completed_at")
            ]
            peak = self.last.peak_gb("dbt", min(times, default=0), max(times, default=0))
            stages[each["unique_id"].split(".")[-1]] = (each["execution_time"], peak)
        return stages

    def slowest_stages(self, count: int = 8, also: tuple[str, ...] = ()) -> str:
        stages = self.stages()
        names = dict.fromkeys(
            [*sorted(stages, key=stages.__getitem__, reverse=True)[:count], *also]
        )
        return ", ".join("{} {:.1f} s {:.1f} GB".format(name, *stages[name]) for name in names)
