"""The study's cohorts with a vocabulary as large as an Athena download, and in its format."""

from pathlib import Path

import duckdb
from harness import Study, claims
from phenorisk.sql import literal

N_CONCEPTS, N_PAIRS = 6_000_000, 40_000_000


def run(work: Path, n_people: int, seed: int) -> None:
    cdm, folder = claims(work, n_people, seed), work / "athena"
    folder.mkdir(exist_ok=True)
    tables = {
        "concept": f"""
            select 3000000000 + range as concept_id, '"Floppy" 2" thing ' || range as concept_name,
                'Clinical Finding' as concept_class_id, 'SNOMED' as vocabulary_id, range::varchar as concept_code
            from range({N_CONCEPTS})""",
        "concept_ancestor": f"""
            select 3000000000 + range // 7 as ancestor_concept_id,
                3000000000 + range * 7919 % {N_CONCEPTS} as descendant_concept_id
            from range({N_PAIRS})""",
    }
    for name, padding in tables.items():
        duckdb.execute(
            f"copy (from {literal(cdm / f'{name}.parquet')} union all by name {padding}) "
            f"to {literal(folder / f'{name.upper()}.csv')} (delimiter '\t', quote '')"
        )
    study = Study(work, cdm=cdm, vocabulary=folder)
    for label in ("first build, which parses the CSV", "next build"):
        print(f"{label}: {study.dbt('build', '--select', '+cohorts', '+int_screening_concepts')}")
        print(f"  {study.slowest_stages(4)}")
