"""Running dbt on generated data, with wall time and peak memory."""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import duckdb
from phenorisk.cdm.contract import TABLES
from phenorisk.demo.databases import write_database
from phenorisk.demo.world import SITES
from phenorisk.sql import literal

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_gb: float
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_gb:.1f} GB"


def measure(command: list[str], folder: Path, settings: dict[str, str]) -> Measurement:
    """The whole process, from start to exit."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PHENORISK_")}
    environment |= {f"PHENORISK_{name.upper()}": value for name, value in settings.items()}
    started = time.perf_counter()
    with subprocess.Popen(
        [str(Path(sys.executable).with_name(command[0])), *command[1:]],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(output[-4000:])
    return Measurement(time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e9, output)


def claims(work: Path, n_people: int, seed: int = 0) -> Path:
    """A claims-like database, kept between runs."""
    folder = work / f"claims_{n_people}_{seed}"
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        # In a process of its own, or a child's peak memory would start from this one's.
        with get_context("spawn").Pool(1) as pool:
            pool.apply(_write_claims, (draft, n_people, seed))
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
            seed = self.folder / "seeds/study/tasks.csv"
            header, *rows = seed.read_text().splitlines(keepends=True)
            seed.write_text(header + "".join(row for row in rows if row.split(",")[0] in tasks))

    def dbt(self, *arguments: str) -> Measurement:
        return measure(["dbt", *arguments], self.folder, self.settings)

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        with duckdb.connect(self.folder / "output/phenorisk.duckdb", read_only=True) as connection:
            return connection.sql(query).fetchall()

    def slowest_stages(self, count: int = 8) -> str:
        results = json.loads((self.folder / "target/run_results.json").read_text())["results"]
        results.sort(key=lambda result: -result["execution_time"])
        return ", ".join(
            f"{each['unique_id'].split('.')[-1]} {each['execution_time']:.1f} s"
            for each in results[:count]
        )
