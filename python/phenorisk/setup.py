"""What the environment and `databases.yml` say that a build reads, whatever its engine."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from phenorisk.errors import InputError, blaming
from phenorisk.model_files.reading import SavedModels
from phenorisk.setting_names import check_variable_names
from phenorisk.sharing.origins import Origin, published_origins
from phenorisk.sources.cache import Cache
from phenorisk.sources.databases import Database, Inputs, Location, read_inputs, resolve
from phenorisk.sources.files.seeds import read_seed
from phenorisk.sources.flat.entries import SCREENING_ID, FlatTable
from phenorisk.sources.host import HostModels
from phenorisk.sources.remembered import find_list, remember
from phenorisk.study_folder import check_up_to_date
lazy from phenorisk.demo.databases import demo_databases
lazy from phenorisk.demo.world import SITES

_VARIABLES = "cdm vocabulary screening models demo_people threads memory_limit spark_master"


class Setup:
    def __init__(self, output: Path, project: Path = Path(), host: str | None = None) -> None:
        """`host` names the project, if its own models are the CDM."""
        check_variable_names([*_VARIABLES.split(), "output", "spark_schema"])
        # Read here and not in the profile, so that changing one does not make dbt parse again.
        self.settings = {
            name: os.environ.get(f"PHENORISK_{name.upper()}", "") for name in _VARIABLES.split()
        }
        self.output, self.project = output, project.resolve()
        self.host, self.host_models = host, HostModels(None)
        self._built: list[Origin] = []
        with blaming(f"Output folder {output}"):
            self.cache = Cache(output)

    def _path(self, name: str) -> Path | None:
        return resolve(self.settings[name], Path.cwd()) if self.settings[name] else None

    @cached_property
    def list_in_use(self) -> Path | None:
        """The `databases.yml` that stands in for `PHENORISK_CDM`."""
        asks_for_demo = self.settings["demo_people"] and not self.settings["screening"]
        if self.settings["cdm"] or asks_for_demo:
            return None
        return find_list(self.project, self.output.resolve())

    @cached_property
    def inputs(self) -> Inputs | None:
        """None for the demo, which is never pooled with a user's data."""
        cdm, screening = self.settings["cdm"] or self.list_in_use, self._path("screening")
        tables = {SCREENING_ID: FlatTable(screening)} if screening else {}
        if self.host:
            if cdm:
                raise InputError(f"Both the var cdm_models and {cdm} name the CDM; keep one")
            shared = self._path("vocabulary")
            vocabulary = Location(shared) if shared else self.host_models
            return Inputs([Database(self.host, self.host_models, vocabulary)], shared, tables)
        if not cdm:
            return Inputs([], tables=tables) if tables else None
        named = read_inputs(str(cdm), self.settings["vocabulary"])
        return replace(named, tables=named.tables | tables)

    @property
    def tables(self) -> dict[str, FlatTable]:
        listed = self.inputs.tables if self.inputs else {}
        return {
            name: replace(each, kinds=self.saved.kinds(each.outcomes))
            for name, each in listed.items()
        }

    def note_built(self, origins: Iterable[Origin]) -> None:
        """The engine says which databases its tables are from, before it asks for `databases`."""
        self._built = [(name, is_synthetic) for name, is_synthetic in origins]

    @cached_property
    def is_demo_barred(self) -> bool:
        """The demo is the input, and the output folder holds results of the user's own data."""
        if self.inputs:
            return False
        demo = {site.database_id for site in SITES}
        if own_list := find_list(self.project, self.output.resolve()):
            demo -= {each.database_id for each in read_inputs(str(own_list)).databases}
        origins = [*self._built, *published_origins(self.output)]
        return any(name not in demo or not is_synthetic for name, is_synthetic in origins)

    def databases(self) -> list[Database]:
        check_up_to_date(self.project)
        if self.inputs:
            return self.inputs.databases
        if self.is_demo_barred:
            return []  # Commands that build none of our models, such as `dbt docs`, still work.
        return demo_databases(self.settings["demo_people"], self.cache)

    def adopt_inputs(self, is_study_folder: bool) -> None:
        """Called once the inputs and seeds have passed their checks, as the tables begin to change."""
        self.cache.drop_unused()
        # A host project's own commands should not start to mount a CDM.
        if self.inputs and is_study_folder and not self.host:
            try:
                remember(self.inputs, self.project, self.output.resolve())
            except (InputError, OSError) as error:
                print(f"These inputs are not remembered: {error}", flush=True)

    @cached_property
    def saved(self) -> SavedModels:
        return SavedModels(self._path("models"))

    def seed(self, path: Path, types: Mapping[str, str]) -> pa.Table:
        # A host project keeps its own copies here, since `dbt deps` overwrites the package's.
        own = self.project.joinpath("phenorisk", "seeds", *path.parts[-2:])
        return read_seed(own if own.exists() else path, types)
