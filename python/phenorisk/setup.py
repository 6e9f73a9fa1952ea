"""What the environment says that a build reads, whatever its engine."""

import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from phenorisk.cdm.cache import Cache
from phenorisk.cdm.databases import Database, read_databases
from phenorisk.errors import blaming
from phenorisk.inputs.seeds import read_seed
from phenorisk.saved_models import SavedModels
from phenorisk.study_folder import check_up_to_date

_VARIABLES = "cdm vocabulary screening models demo_people threads memory_limit spark_master"


class Setup:
    def __init__(self, output: Path) -> None:
        # Read here and not in the profile, so that changing one does not make dbt parse again.
        self.settings = {
            name: os.environ.get(f"PHENORISK_{name.upper()}", "") for name in _VARIABLES.split()
        }
        self.output = output
        self.screening = self._path("screening")
        with blaming(f"Output folder {output}"):
            self.cache = Cache(output)

    def _path(self, name: str) -> Path | None:
        return Path(self.settings[name]).expanduser().resolve() if self.settings[name] else None

    def databases(self) -> list[Database]:
        check_up_to_date(Path.cwd())
        if self.settings["cdm"]:
            return read_databases(self.settings["cdm"], self.settings["vocabulary"])
        if self.screening:
            return []  # Demo data is never pooled with a user's.
        # Imported late, as SciPy would add half a second to every other command.
        from phenorisk.demo.databases import demo_databases

        return demo_databases(self.settings["demo_people"], self.cache)

    @cached_property
    def saved(self) -> SavedModels:
        return SavedModels(self._path("models"))

    def seed(self, name: str, path: Path, types: Mapping[str, str]) -> pa.Table:
        # A host project keeps its own copies here, since `dbt deps` overwrites the package's.
        own = Path("phenorisk", "seeds", *path.parts[-2:])
        return self.saved.overlay(name, read_seed(own if own.exists() else path, types))
