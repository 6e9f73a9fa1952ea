"""Publishing, killed at every step: one run's outputs at a time, and nothing lost."""

import errno
import json
import os
import shutil
from itertools import count
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from phenorisk.errors import InputError
from phenorisk.sharing.folder import finish_publishing, new_draft, publish_draft

OUTPUTS = ("results", "models", "report.html", "site_report.html")


class Killed(BaseException):
    pass


def publish(output, run_id, with_models=True):
    draft = new_draft(output)
    (draft / "results").mkdir()
    pq.write_table(pa.table({"run_id": pa.array([], pa.string())}), draft / "results/empty.parquet")
    pq.write_table(pa.table({"run_id": [run_id]}), draft / "results/figures.parquet")
    texts = ["report.html", "site_report.html"]
    if with_models:
        (draft / "models/site").mkdir(parents=True)
        texts += ["models/site/a.json", f"models/site/only_{len(run_id)}.json"]
    for name in texts:
        (draft / name).write_text(json.dumps({"run_id": run_id}))
    return publish_draft(output)


def runs(*folders):
    """The run of each file that names one."""
    found = {}
    for folder in folders:
        for path in (
            each for name in OUTPUTS for each in (folder / name, *folder.glob(f"{name}/**/*"))
        ):
            name = path.relative_to(folder).as_posix()
            if path.name == "figures.parquet":
                found[name] = str(pq.read_table(path)["run_id"][0])
            elif path.suffix in (".json", ".html") and path.exists():
                found[name] = json.loads(path.read_text())["run_id"]
    return found


@pytest.mark.parametrize("results", ["a folder", "a link", "a link to another disk"])
def test_a_kill_at_any_rename_mixes_no_runs_and_loses_nothing(results, tmp_path, monkeypatch):
    rename = os.rename
    for last in count():
        output, disk = tmp_path / f"output{last}", tmp_path / f"disk{last}"
        output.mkdir()
        if results != "a folder":
            (disk / "shared").mkdir(parents=True)
            (output / "results").symlink_to(disk / "shared")
        publish(output, "old")
        (output / "results/notes.txt").write_text("mine")
        old, steps = runs(output), count()

        def dying(source, target, steps=steps, last=last, disk=disk):
            on_disk = {Path(each).is_relative_to(disk) for each in (source, target)}
            if results == "a link to another disk" and len(on_disk) > 1:
                raise OSError(errno.EXDEV, "another disk")
            if next(steps) == last:
                raise Killed
            rename(source, target)

        with monkeypatch.context() as patch:
            patch.setattr(os, "rename", dying)
            try:
                publish(output, "newer")
                break
            except Killed:
                assert len(set(runs(output).values())) <= 1
                finish_publishing(output)

        # Killed before the draft was complete, the old run stands.
        assert [*runs(output).values()] == ["newer" if last else "old"] * len(old)
        assert runs(output / "earlier/old" if last else output) == old
        assert (output / "results/notes.txt").read_text() == "mine"
        assert (output / "results").is_symlink() == (results != "a folder")
    assert last > 2 * len(OUTPUTS)
    assert runs(output / "earlier/old") == old
    assert not (output / "models/site/only_3.json").exists()


def test_each_output_is_kept_under_the_run_that_wrote_it(tmp_path):
    assert publish(tmp_path, "fitted") == []
    assert publish(tmp_path, "applied", with_models=False) == [tmp_path / "earlier/fitted"]
    assert runs(tmp_path)["models/site/a.json"] == "fitted"

    publish(tmp_path, "last")

    kept = {each.name: [*runs(each).values()] for each in (tmp_path / "earlier").iterdir()}
    assert kept == {"fitted": ["fitted"] * 5, "applied": ["applied"] * 3}


def test_outputs_that_were_copied_back_are_kept_again(tmp_path):
    publish(tmp_path, "first")
    publish(tmp_path, "second")
    shutil.copytree(tmp_path / "earlier/first", tmp_path, dirs_exist_ok=True)
    assert tmp_path / "earlier/first-2" in publish(tmp_path, "third")
    assert set(runs(tmp_path / "earlier/first").values()) == {"first"}


@pytest.mark.parametrize("run_id", ["../../up", "/", "..", "", "A" * 500])
def test_a_run_id_is_only_ever_a_name_in_earlier(run_id, tmp_path):
    publish(tmp_path, run_id)
    [kept] = publish(tmp_path, "next")
    assert kept.resolve().parent == tmp_path / "earlier"
    assert [*runs(kept).values()] == [run_id] * 5


def test_a_file_that_cannot_be_moved_is_named_and_publishing_goes_on_later(tmp_path, monkeypatch):
    publish(tmp_path, "old")
    rename = os.rename

    def held_open(source, target):
        if Path(source) == tmp_path / "results":
            raise PermissionError(errno.EACCES, "in use")
        rename(source, target)

    with monkeypatch.context() as patch, pytest.raises(InputError, match="results: in use"):
        patch.setattr(os, "rename", held_open)
        publish(tmp_path, "newer")
    finish_publishing(tmp_path)
    assert [*runs(tmp_path).values()] == ["newer"] * 5
    assert [*runs(tmp_path / "earlier/old").values()] == ["old"] * 5
