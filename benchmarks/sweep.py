"""The SMD sweep of 64 drugs by 171 outcomes, from the CDM to `code_ranking`."""

from pathlib import Path

from harness import Study, claims


def run(work: Path, n_people: int, seed: int) -> None:
    for memory_limit in ("", "2GB"):
        study = Study(work, cdm=claims(work, n_people, seed), memory_limit=memory_limit)
        study.dbt("seed")
        prepared = study.dbt("run", "--select", "+int_sweep_cohorts")
        measured = study.dbt("run", "--select", "+code_ranking,path:models/discovery")
        [(swept,)] = study.rows("select count_if(status = 'ok') from sweep_pairs")
        print(f"sweep, {swept} pairs, memory limit {memory_limit or 'default'}: {measured}")
        print(f"  before it, checking the input and building the outcome cohorts: {prepared}")
        print(f"  {study.slowest_stages()}")
    study = Study(work, cdm=claims(work, n_people, seed))
    study.dbt("seed")
    print(f"both in one command: {study.dbt('run', '--select', '+code_ranking')}")
