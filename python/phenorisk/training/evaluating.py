"""Test-set figures for each fitted model."""

import pyarrow as pa

from phenorisk.numerics.discrimination import auroc_columns
from phenorisk.training.fitting import KEYS
from phenorisk.training.people import Relation, StudyTables
from phenorisk.training.predicting import fits_with_test_people, risks

AUROCS = pa.schema(
    [*KEYS, *((name, pa.float64()) for name in ("auroc", "auroc_lower", "auroc_upper"))]
)


def measure_aurocs(fits: Relation, tables: StudyTables) -> pa.Table:
    rows = []
    for fit, people in fits_with_test_people(fits, tables):
        # A score is judged on its points, even if the fitted line slopes the wrong way.
        is_score = fit["algorithm"] == "points"
        ranks = people.points(fit["design_id"]).astype(float) if is_score else risks(fit, people)
        rows.append(fit | auroc_columns(ranks, people.has_outcome))
    return pa.Table.from_pylist(rows, AUROCS)
