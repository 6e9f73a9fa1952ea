"""The var `cdm_models`: a host project's own models as the CDM."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from phenorisk.errors import InputError
from phenorisk.setting_names import file_vars
from phenorisk.sources.contract import TABLES
from phenorisk.sources.databases import Location


@dataclass(frozen=True)
class HostModels(Location):
    """Empty until the models are built, which may be partway through a command."""

    relations: dict[str, str] = field(default_factory=dict, repr=False)

    def note_built(self, relations: Mapping[str, str | None]) -> None:
        known = [table.name for table in TABLES]
        for name, relation in relations.items():
            if name not in known:
                raise InputError(f"cdm_models lists {name}; the tables read are {', '.join(known)}")
            if relation is None:
                raise InputError(f"cdm_models lists {name}, which must be a table or a view")
            self.relations[name] = relation


def host_name(project: Path, given: Mapping[str, Any]) -> str | None:
    """The project's name, if its models are the CDM. `given` is `--vars`."""
    if not {**file_vars(project)[1], **given}.get("cdm_models"):
        return None
    return str(yaml.safe_load((project / "dbt_project.yml").read_bytes())["name"])
