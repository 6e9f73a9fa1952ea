"""One task, and the 64 phenotypes, beside Circe's SQL for those phenotypes on the same data.

Circe gets the tables already in memory; this project reads the Parquet files each time.
"""

import csv
import time
from pathlib import Path

import duckdb
from harness import ROOT, claims, from_tests
from study import one_task

DEFINITIONS = ROOT.parent / "shared/definitions/atlas"


def run(work: Path, n_people: int, seed: int) -> None:
    study = one_task(work, n_people, seed)
    task = study.last.seconds
    with (ROOT / "seeds/study/predictor_sets.csv").open() as file:
        ids = [row["cohort_id"] for row in csv.DictReader(file)]
    listed = "cohort_id,note\n" + "".join(f"{each},\n" for each in ids)
    (study.folder / "seeds/study/sweep_outcomes.csv").write_text(listed)
    study.dbt("seed", "--select", "sweep_outcomes")
    study.dbt("run", "--threads", "1", "--select", "phenotype_features", "int_sweep_cohorts")
    stages = study.stages()
    if not DEFINITIONS.is_dir():
        print(f"Circe is left out, as the Phenotype Library's files are not in {DEFINITIONS}")
        return
    circe = from_tests("circe")
    with duckdb.connect() as connection:
        circe.load_for_circe(connection, claims(work, n_people, seed))
        started = time.perf_counter()
        queries = [
            circe.circe_sql(int(each), circe.read_expression(DEFINITIONS / f"{each}.json"))
            for each in ids
        ]
        written = time.perf_counter()
        for query in queries:
            connection.execute(query)
        running, whole = time.perf_counter() - written, time.perf_counter() - started
        theirs = connection.sql("from found order by all").fetchall()
    ours = study.rows(
        "select cohort_id, person_id, start_date, end_date from main_internal.int_sweep_cohorts order by all"
    )
    print(
        f"Circe: {whole:.1f} s, of which {running:.1f} s run its SQL; the same rows: {ours == theirs}"
    )
    print(
        f"  one task takes {task / whole:.2f} times the first, and {task / running:.2f} times the second"
    )
    for label, name in (
        ("as predictors", "phenotype_features"),
        ("as whole cohorts", "int_sweep_cohorts"),
    ):
        seconds = stages[name][0]
        print(
            f"  64 phenotypes {label}: {seconds:.2f} s, {whole / seconds:.1f}x and {running / seconds:.1f}x"
        )
