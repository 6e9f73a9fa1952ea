"""Vars that were meant as settings are refused, and a project's own are not."""

import pytest
import yaml
from phenorisk.errors import InputError
from phenorisk.setting_names import check_setting_names
from phenorisk.setup import Setup
from phenorisk.sources.host import host_name
from support.project import ROOT, Project

SETTINGS = [*yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]]


def check(folder, in_file, given):
    (folder / "dbt_project.yml").write_text(yaml.safe_dump({"name": "host", "vars": in_file}))
    check_setting_names(folder, given, SETTINGS)


@pytest.mark.parametrize(
    ("name", "likely"),
    [
        ("min_cell_cuont", "min_cell_count"),
        ("min_cell_size", "min_cell_count"),
        ("Min-Cell-Count", "min_cell_count"),
        ("samplesize", "sample_size"),
        ("seed", "random_seed"),
        ("phenotype_lookback", "phenotype_lookback_days"),
    ],
)
def test_a_mistyped_setting_is_refused_with_the_likely_one(name, likely, tmp_path):
    for in_file, given in (({name: 1}, {}), ({"phenorisk": {name: 1}}, {}), (None, {name: 1})):
        with pytest.raises(InputError, match=rf"Unknown setting {name}; did you mean {likely}\?"):
            check(tmp_path, in_file, given)


@pytest.mark.parametrize(
    ("in_file", "given"),
    [
        ({"phenorsik": {"min_cell_count": 11}}, {}),
        ({"host": {"min_cell_count": 11}}, {}),
        ({}, {"phenorisk": {"min_cell_count": 11}}),
        ({"phenorisk": "min_cell_count:11"}, {}),
    ],
)
def test_a_setting_where_dbt_would_not_look_is_refused(in_file, given, tmp_path):
    with pytest.raises(InputError, match=r"has no effect|must have settings below it"):
        check(tmp_path, in_file, given)


def test_a_var_is_the_projects_own_if_it_is_unlike_any_setting_or_its_code_reads_it(tmp_path):
    own = {"site_name": "A", "start_date": "2020-01-01", "wards": {"icu": 3}, 7: 1, "min_age": 1}
    in_file = own | {"phenorisk": {"min_cell_count": 11, "my_note": ""}}
    with pytest.raises(InputError, match="min_age"):
        check(tmp_path, in_file, own)
    (tmp_path / "adults.sql").write_text("select {{ var('min_age') }}")
    check(tmp_path, in_file, own)


def test_a_misspelt_variable_is_refused_and_an_unrelated_one_is_not(monkeypatch, tmp_path):
    monkeypatch.setenv("PHENORISK_TEAM", "ours")
    assert Setup(tmp_path).settings["models"] == ""
    monkeypatch.setenv("PHENORISK_MODEL", "theirs")
    with pytest.raises(InputError, match="PHENORISK_MODEL; did you mean PHENORISK_MODELS"):
        Setup(tmp_path)


def test_vars_in_a_file_of_their_own_count_too(tmp_path):
    (tmp_path / "vars.yml").write_text(
        "vars: {phenorisk: {cdm_models: [person], min_cell_cuont: 9}}"
    )
    with pytest.raises(InputError, match=r"did you mean min_cell_count\? \(vars.yml\)"):
        check(tmp_path, None, {})
    assert host_name(tmp_path, {}) == "host"


@pytest.mark.slow
def test_a_variable_from_a_dotenv_file_is_checked_like_any_other(tmp_path):
    (tmp_path / ".env").write_text("PHENORISK_MODEL=theirs")
    assert "did you mean PHENORISK_MODELS" in Project(tmp_path / "study").build(fails=True)
