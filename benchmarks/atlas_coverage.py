"""How many ATLAS definitions of a folder import, and equal Circe row for row.

uv run benchmarks/atlas_coverage.py FOLDER
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness import Study, from_tests
from phenorisk.importers.atlas.importer import import_atlas

if __name__ == "__main__":
    circe = from_tests("circe")
    files = {int(path.stem): path for path in sorted(Path(sys.argv[1]).resolve().glob("*.json"))}
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        study = Study(work, cdm=work / "cdm")
        report = import_atlas(list(files.values()), study.folder, replace=True)
        expressions = {
            each: circe.read_expression(files[each]) for each in report.imported + report.unchanged
        }
        circe.BoundaryData(expressions, people_each=60, seed=2).cdm.write(work / "cdm")
        study.dbt("build", "--select", "+cohorts")
        expected = set(circe.circe_cohorts(work / "cdm", expressions))
        rows = study.rows("select cohort_id, person_id, start_date, end_date from cohorts")
    different = {row[0] for row in expected ^ set(rows)} & set(expressions)
    empty = set(expressions) - {row[0] for row in expected}
    equal = len(expressions) - len(different)
    print(
        f"{equal} of {len(files)} ({equal / len(files):.1%}) import and equal Circe, in {len(expected):,} rows"
    )
    print(f"Different: {sorted(different)}. Equal only in matching no one: {sorted(empty)}")
    print("Refused:", dict(Counter(each.split(": ", 1)[1] for each in report.refusals)))
