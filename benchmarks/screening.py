"""Diabetes screening on a flat table of 100 features, a fifth of them missing."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from harness import Study
from scipy.special import expit


def write_table(path: Path, n_people: int, seed: int) -> None:
    """Half the features are numbers that share hidden causes; a tenth of the people have no label."""
    random = np.random.default_rng(seed)
    causes = random.normal(size=(n_people, 10))
    age = random.integers(18, 80, n_people)
    has_diabetes = random.random(n_people) < expit(
        causes[:, :4] @ [1, 0.6, 0.4, 0.3] + (age - 50) / 25 - 3.8
    )
    columns = {
        "person_id": pa.array(random.permutation(n_people)),
        "diabetes": pa.array(has_diabetes, mask=random.random(n_people) < 0.1),
        "age": pa.array(age),
        "sex": pa.array(["male", "female"]).take(random.integers(0, 2, n_people)),
    }
    for number in range(98):
        values = causes[:, number % 10] + random.normal(size=n_people) * random.uniform(0.5, 2)
        values = (27 + 4 * values).round(1) if number < 50 else (values > 2).astype(np.int8)
        name = {0: "bmi", 1: "hdl", 50: "hypertension"}.get(number, f"feature_{number}")
        columns[name] = pa.array(values, mask=random.random(n_people) < random.uniform(0, 0.4))
    pq.write_table(pa.table(columns), path)


def run(work: Path, n_people: int, seed: int) -> None:
    path = work / f"screening_{n_people}_{seed}.parquet"
    if not path.exists():
        write_table(path, n_people, seed)
    study = Study(work, screening=path)
    print(f"screening, whole build: {study.dbt('build')}")
    print(f"  {study.slowest_stages()}")
