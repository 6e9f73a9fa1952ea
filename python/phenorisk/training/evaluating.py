"""Test-set figures for each fitted model."""

import pyarrow as pa

from phenorisk.numerics.discrimination import auroc
from phenorisk.sql import literal
from phenorisk.training.fitting import KEYS, by_task
from phenorisk.training.people import Relation, of_task

AUROCS = pa.schema(
    [*KEYS, *((name, pa.float64()) for name in ("auroc", "auroc_lower", "auroc_upper"))]
)


def measure_aurocs(test_scores: Relation) -> pa.Table:
    rows = []
    models = test_scores.select("database_id, task_id, design_id").distinct()
    for database_id, task_id, designs in by_task(models):
        for design in designs:
            people = (
                of_task(test_scores, database_id, task_id)
                .filter(f"design_id = {literal(design['design_id'])}")
                .order("person_id")
                .select("score, has_outcome")
                .to_arrow_table()
            )
            if area := auroc(people["score"].to_numpy(), people["has_outcome"].to_numpy()):
                rows.append(
                    design
                    | {"auroc": area.value, "auroc_lower": area.lower, "auroc_upper": area.upper}
                )
    return pa.Table.from_pylist(rows, AUROCS)
