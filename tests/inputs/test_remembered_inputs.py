"""Which inputs a command uses, given the variables and `databases.yml`."""

import os
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from phenorisk.demo.world import SITES
from phenorisk.errors import InputError
from phenorisk.setup import Setup

DEMO = [(site.database_id, True) for site in SITES]


@pytest.fixture
def command(tmp_path, monkeypatch):
    (tmp_path / "study").mkdir()
    monkeypatch.chdir(tmp_path / "study")

    def start(output="output", builds=False, **settings):
        for name in [each for each in os.environ if each.startswith("PHENORISK_")]:
            monkeypatch.delenv(name)
        for name, value in settings.items():
            monkeypatch.setenv(f"PHENORISK_{name.upper()}", str(value))
        setup = Setup(tmp_path.cwd() / output)
        if builds:
            setup.adopt_inputs(is_study_folder=True)
        return setup

    return start


def ids(setup):
    return setup.inputs and [each.database_id for each in setup.inputs.databases]


@pytest.mark.parametrize("name", ["no", "2020", "Zoë's: #1 {cdm}", "./~x", "../a\nb", "list.yml"])
def test_a_forgotten_variable_gives_the_same_inputs(name, command, tmp_path):
    (tmp_path / "study/list.yml").write_text(
        "databases: {a: {path: a.duckdb, schema: 'no', held_out: true, synthetic: true},"
        " b: {schema: b, vocabulary_schema: v}, c: {path: c, vocabulary: c},"
        " d: {table: d.csv, outcomes: ['no', Died], time: t, horizon: 2.5, competing: 2}}"
    )
    name = tmp_path / "study" / name
    built = command(cdm=name, vocabulary="../athena", screening="t.csv", builds=True)
    assert built.list_in_use is None
    assert command().inputs == built.inputs
    assert command().list_in_use == tmp_path / "study/databases.yml"


def test_a_variable_replaces_only_its_own_input(command, tmp_path):
    command(cdm="site", vocabulary="old", builds=True)
    command(screening="table.csv", builds=True)
    later = command(vocabulary="new").inputs
    assert later.tables["screening"].path.name == "table.csv"
    assert [(each.database_id, each.vocabulary.path.name) for each in later.databases] == [
        ("site", "new")
    ]
    assert command(cdm="other").tables == {}


def test_the_demo_is_still_given_in_another_folder_or_when_asked_for(command):
    command(cdm="site", builds=True)
    assert command(output="demo", builds=True).inputs is None
    assert command(demo_people=100, builds=True).inputs is None
    assert ids(command()) == ["site"]


def test_each_output_folder_has_its_own_memory_which_moves_with_the_study(
    command, tmp_path, monkeypatch
):
    for output in ("output", "side"):
        command(output=output, cdm=f"{output}_cdm", builds=True)
    monkeypatch.chdir(shutil.copytree(tmp_path / "study", tmp_path / "copy"))
    [database] = command().databases()
    assert database.data.path == tmp_path / "copy/output_cdm"
    assert ids(command(output="side")) == ["side_cdm"]


def test_a_list_that_someone_wrote_or_edited_is_never_rewritten(command, tmp_path):
    path = tmp_path / "study/databases.yml"
    command(cdm="first", builds=True)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    command(cdm="second", builds=True)
    assert ids(command()) == ["second"]
    for text in (path.read_text() + "  mine: {path: mine}\n", "databases: {mine: mine}"):
        path.write_text(text)
        command(cdm="third", builds=True)
        assert path.read_text() == text
        assert ids(command())[-1] == "mine"
    assert ids(command(output="anywhere")) == ["mine"]


def test_a_host_project_remembers_nothing(command):
    command(cdm="site").adopt_inputs(is_study_folder=False)
    assert command().inputs is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("databases: {flat: {table: t.csv}}", "name the columns to predict"),
        ("databases: {a: a}\noutput: [a]", "`output` must be a path"),
        ("databases: {a: a}\noutptu: a", "may add `vocabulary:` and `output:`"),
    ],
)
def test_a_faulty_list_is_refused_and_not_taken_for_the_demo(text, cause, command, tmp_path):
    (tmp_path / "study/databases.yml").write_text(text)
    with pytest.raises(InputError, match=cause):
        command().databases()


@pytest.mark.parametrize(
    ("origins", "is_barred"),
    [
        (DEMO, False),
        ([("site", False)], True),
        ([("site", True)], True),
        ([(DEMO[0][0], False)], True),
    ],
)
@pytest.mark.parametrize("held_in", ["tables", "results"])
def test_the_demo_replaces_only_the_demo(origins, is_barred, held_in, command):
    setup = command(demo_people=100)
    if held_in == "tables":
        setup.note_built(origins)
    else:
        (setup.output / "results").mkdir()
        rows = [{"database_id": name, "is_synthetic": flag} for name, flag in origins]
        pq.write_table(pa.Table.from_pylist(rows), setup.output / "results/build_inputs.parquet")
    assert setup.is_demo_barred == is_barred


def test_a_users_synthetic_database_is_theirs_even_under_a_demo_name(command, tmp_path):
    (tmp_path / "list.yml").write_text(f"databases: {{{DEMO[0][0]}: {{path: a, synthetic: true}}}}")
    command(cdm=tmp_path / "list.yml", builds=True)
    setup = command(demo_people=100)
    setup.note_built(DEMO[:1])
    assert setup.is_demo_barred
