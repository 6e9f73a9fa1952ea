import json

import pytest
from phenorisk.cli import main
from phenorisk.importers.atlas.seed_tables import CONCEPT_SETS, RULES, CohortSeeds
from support.circe import read_expression
from support.project import ROOT, Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project", is_parsed=False).folder


@pytest.fixture
def warfarin():
    return read_expression(ROOT / "definitions/1000001.json")


def run(project, files, *options):
    for name, content in files.items():
        text = content if isinstance(content, bytes) else json.dumps(content).encode()
        (project / name).write_bytes(text)
    return main(
        [
            "import-atlas",
            "--project",
            str(project),
            *options,
            *(str(project / name) for name in files),
        ]
    )


def seed_bytes(project):
    return [path.read_bytes() for path in sorted(project.glob("seeds/cohorts/*"))]


def test_good_files_import_and_each_bad_one_is_named(project, warfarin, capsys):
    files = {
        "77.json": warfarin,
        "78.json": b"{",
        "mine.json": warfarin,
        "79.json": [],
        "80.json": {},
    }
    assert run(project, files) == 1
    errors = capsys.readouterr().err
    assert all(name in errors for name in ("78.json", "mine.json", "79.json", "80.json"))
    seeds = CohortSeeds(project).cohorts
    assert seeds[77].has_logic_of(seeds[1000001])
    assert not {78, 79, 80} & set(seeds)


def test_the_rows_say_what_the_definition_says(project, warfarin):
    run(project, {"77.json": warfarin})
    definition = CohortSeeds(project).cohorts[77]
    assert [
        (row["role"], row["domain"], row["first_only"], row["start_to_day"])
        for row in definition.rows[RULES]
    ] == [
        ("entry", "drug", True, None),
        ("include", "condition", None, 0),
    ]
    assert [row["concept_id"] for row in definition.rows[CONCEPT_SETS]] == [1310149, 313217]


def test_a_different_definition_is_replaced_only_when_told(project, warfarin, capsys):
    before = seed_bytes(project)
    assert run(project, {"1000001.json": warfarin}) == 0
    assert run(project, {"1160.json": warfarin}) == 1
    assert "--replace" in capsys.readouterr().err
    assert seed_bytes(project) == before
    assert run(project, {"1160.json": warfarin}, "--replace") == 0
    seeds = CohortSeeds(project).cohorts
    assert seeds[1160].has_logic_of(seeds[1000001])


@pytest.mark.parametrize(
    ("path", "key", "value"),
    [
        (
            ["PrimaryCriteria", "CriteriaList", 0, "DrugExposure"],
            "Refills",
            {"Op": "gt", "Value": 0},
        ),
        (["PrimaryCriteria", "CriteriaList", 0, "DrugExposure"], "SomethingNew", 0),
        (["InclusionRules", 0, "expression", "CriteriaList", 0], "SomethingNew", True),
        ([], "CensorWindow", {"StartDate": "2020-01-01"}),
    ],
)
def test_an_unknown_feature_is_refused_by_name(path, key, value, project, warfarin, capsys):
    node = warfarin
    for step in path:
        node = node[step]
    node[key] = value
    assert run(project, {"77.json": warfarin}) == 1
    assert key in capsys.readouterr().err
    assert 77 not in CohortSeeds(project).cohorts


def test_a_name_stays_text_in_a_spreadsheet(project, warfarin):
    document = {"name": '=HYPERLINK("x"), é', "expression": json.dumps(warfarin)}
    assert run(project, {"77.json": b"\xef\xbb\xbf" + json.dumps(document).encode()}) == 0
    assert CohortSeeds(project).cohorts[77].name == '\'=HYPERLINK("x"), é'
