"""One task and the sweep on Spark, with executors in processes of their own."""

from pathlib import Path

from harness import Study, claims


def run(work: Path, n_people: int, seed: int) -> None:
    study = Study(
        work,
        ("outpatient_death",),
        cdm=claims(work, n_people, seed),
        spark_master="local-cluster[2,1,4096]",
        memory_limit="1GB",
    )
    study.leave_out_screening()
    chosen = ("--select", "+model_performance", "+predictions", "+code_ranking")
    built = study.dbt("build", "--target", "spark", *chosen, "--exclude-resource-type", "unit_test")
    peaks = ", ".join(
        f"{kind} {built.peak_gb(kind):.2f} GB" for kind in ("dbt", "driver", "executors")
    )
    stored = study.folder / "output/phenorisk.spark/tables"
    size = sum(path.stat().st_size for path in stored.rglob("*.parquet")) / 1e9
    print(f"on Spark: {built.seconds:.0f} s; {peaks}; {size:.2f} GB of tables")
    print(f"  {study.slowest_stages()}")
