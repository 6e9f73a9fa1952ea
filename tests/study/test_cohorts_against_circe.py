"""The cohort engine equals Circe, row for row."""

import re
from collections import Counter

import pytest
from phenorisk.importers.atlas.importer import import_atlas
from support.circe import (
    BoundaryData,
    circe_cohorts,
    definition_file,
    read_expression,
    seeded_definitions,
)
from support.project import SHARED, Project, needs_shared

pytestmark = needs_shared


@pytest.fixture(scope="module")
def files():
    return seeded_definitions()


@pytest.mark.slow
def test_every_seeded_cohort_equals_circe(files, tmp_path):
    # With them, some of the library's that use the features which no seeded cohort does.
    features = (
        '"RestrictVisit": true',
        '"IsDistinct": true',
        '"RangeLow"',
        '"AT_MOST"',
        '"Age"',
        '"Gender"',
    )
    library = sorted((SHARED / "definitions/atlas").glob("*.json"))
    texts = {path: re.sub(r'"\s*:\s*', '": ', path.read_text(errors="replace")) for path in library}
    extra = [
        path for each in features for path in [path for path in library if each in texts[path]][:3]
    ]
    project = Project(tmp_path / "project", cdm=tmp_path / "cdm")
    seeded, imported = files, import_atlas(extra, project.folder).imported
    assert len(imported) >= 10
    files = seeded | {each: definition_file(each) for each in imported}
    expressions = {cohort_id: read_expression(path) for cohort_id, path in files.items()}
    cdm = BoundaryData(expressions, people_each=100, seed=1).cdm.write(tmp_path / "cdm")
    project.build("cohorts")

    expected = circe_cohorts(cdm, expressions)
    found = project.rows(
        "select cohort_id, person_id, start_date, end_date from cohorts order by all"
    )

    assert Counter(row[0] for row in set(found) ^ set(expected)) == {}
    assert found == expected
    sizes = Counter(row[0] for row in expected)
    assert set(range(1152, 1216)) <= set(files)
    assert [cohort_id for cohort_id in seeded if sizes[cohort_id] < 5] == []


def test_the_seeds_are_what_the_importer_makes(files, tmp_path):
    report = import_atlas(list(files.values()), Project(tmp_path, is_parsed=False).folder)
    assert report.unchanged == list(files)
