"""A copy of the dbt project, run as a user would run it."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import msgpack
import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
PARTS = ("analyses", "macros", "models", "seeds", "tests/dbt")

# In CI a missing folder fails these tests rather than skipping them.
needs_shared = pytest.mark.skipif(
    not SHARED.is_dir() and not os.environ.get("CI"),
    reason="needs the public data and ATLAS definitions in ../shared",
)


@cache
def parsed_project():
    """dbt's parse of the project, which each copy starts from, saving seconds a command."""
    with TemporaryDirectory() as folder:
        project = Project(folder, is_parsed=False)
        project.dbt("parse")
        return msgpack.unpackb((project.folder / "target/partial_parse.msgpack").read_bytes())


class Project:
    programs = Path(sys.executable).parent

    def __init__(self, folder, is_parsed=True, **settings):
        self.folder = Path(folder)
        self.settings = settings
        for part in PARTS:
            shutil.copytree(ROOT / part, self.folder / part)
        for name in ("dbt_project.yml", "profiles.yml"):
            shutil.copy(ROOT / name, self.folder)
        if is_parsed:
            for node in parsed_project()["nodes"].values():
                if "root_path" in node:
                    node["root_path"] = str(self.folder)
            (self.folder / "target").mkdir()
            (self.folder / "target/partial_parse.msgpack").write_bytes(
                msgpack.packb(parsed_project())
            )

    @property
    def output(self):
        return self.folder / self.settings.get("output", "output")

    def start(self, program, *arguments):
        environment = {
            k: v for k, v in os.environ.items() if not k.startswith(("PHENORISK_", "DBT_"))
        }
        environment |= {f"PHENORISK_{k.upper()}": str(v) for k, v in self.settings.items()}
        return subprocess.Popen(
            [self.programs / program, *map(str, arguments)],
            cwd=self.folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def command(self, program, *arguments, fails=False):
        done = self.start(program, *arguments)
        text = re.sub(r"\x1b\[[0-9;]*m", "", done.communicate()[0])
        assert (done.returncode != 0) == fails, text[-6000:]
        return text

    def dbt(self, *arguments, fails=False):
        return self.command("dbt", *arguments, fails=fails)

    def build(self, *tables, options=(), fails=False):
        """The named tables and what they need, without the unit tests, which the demo runs."""
        selection = ["--select", *(f"+{table}" for table in tables)] if tables else []
        return self.dbt(
            "build",
            "--no-write-json",
            "--exclude-resource-type",
            "unit_test",
            *selection,
            *options,
            fails=fails,
        )

    def connect(self, read_only=True):
        connection = duckdb.connect(self.output / "phenorisk.duckdb", read_only=read_only)
        connection.execute("set search_path = 'main,main_internal,main_seeds'")
        return connection

    def rows(self, query):
        with self.connect() as connection:
            return connection.sql(query).fetchall()

    def frame(self, query):
        with self.connect() as connection:
            return connection.sql(query).df()

    def table(self, name):
        return self.rows(f"select * from {name} order by all")

    def write_seed(self, name, text):
        (self.folder / "seeds" / name).write_text(text, encoding="utf-8")

    def append_seed(self, name, *lines):
        with (self.folder / "seeds" / name).open("a", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)

    def set_vars(self, **values):
        """In `dbt_project.yml`."""
        path = self.folder / "dbt_project.yml"
        for name, value in values.items():
            path.write_text(re.sub(rf"(?m)^  {name}: .*", f"  {name}: {value}", path.read_text()))

    def keep_tasks(self, *task_ids):
        header, *rows = (self.folder / "seeds/study/tasks.csv").read_text().splitlines()
        kept = [row for row in rows if row.split(",")[0] in task_ids]
        self.write_seed("study/tasks.csv", "\n".join([header, *kept, ""]))

    def build_each_database_apart(self):
        """As it does with large ones."""
        self.set_vars(random_seed="1\n  rows_per_pass: 0")
