"""One task with its four designs and its score, from loaded seeds to `model_performance`."""

from pathlib import Path

from harness import Study, claims


def one_task(work: Path, n_people: int, seed: int) -> Study:
    study = Study(work, ("outpatient_death",), cdm=claims(work, n_people, seed))
    study.leave_out_screening()
    study.dbt("seed")
    print(f"one task: {study.dbt('run', '--full-refresh', '--select', '+model_performance')}")
    print(f"  {study.slowest_stages()}")
    return study


def run(work: Path, n_people: int, seed: int) -> None:
    study = one_task(work, n_people, seed)
    print(
        " ",
        study.rows(
            "select design_id, n_people + n_people_train, round(auroc, 4) from model_performance"
        ),
    )
