"""What every dbt command does first, on either engine, and what stops one before any model runs."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from dbt import tracking
from dbt.flags import get_flags

from phenorisk.engines.access import existing, fetch
from phenorisk.errors import InputError, blaming
from phenorisk.setting_names import check_setting_names
from phenorisk.setup import Setup
from phenorisk.sharing.folder import finish_publishing, lock
from phenorisk.sources.host import host_name

# dbt may drop and remake its connection, so a lock is kept here, until the process ends.
_locks: list[object] = []


def begin(output: Path) -> Setup:
    # dbt ignores a package's own flag. It sends in batches, and the first is not yet full.
    tracking.disable_tracking()
    tracking.emitter.event_store.event_buffer.clear()
    flags = get_flags()
    project = Path(getattr(flags, "PROJECT_DIR", None) or ".")
    setup = Setup(output, project, host_name(project, getattr(flags, "VARS", None) or {}))
    with blaming(f"Output folder {output}"):
        _locks.append(lock(output))
    for folder in finish_publishing(output):
        print(f"An interrupted build is now published; what it replaced is in {folder}", flush=True)
    return setup


@dataclass
class Actions:
    """What the macro `ask_python` can ask for."""

    setup: Setup
    session: Any

    def run(self, action: str, arguments: dict[str, Any]) -> str:
        """Returns why the command must stop, if it must."""
        try:
            getattr(self, action)(**arguments)
        except InputError as error:
            return str(error)
        return ""

    def adopt_inputs(self, is_study_folder: bool) -> None:
        self.setup.adopt_inputs(is_study_folder)

    def check_command(self, settings: list[str], seeds: list[dict[str, Any]]) -> None:
        setup = self.setup
        check_setting_names(setup.project, get_flags().VARS or {}, settings)
        if setup.is_demo_barred:
            raise InputError(
                f"The demo would replace the results in {setup.output}, which were built from "
                "other databases. Set PHENORISK_CDM or PHENORISK_SCREENING as it was, or for the "
                "demo set another PHENORISK_OUTPUT"
            )
        if stale := sorted(Path(each["path"]).name for each in seeds if self._is_stale(**each)):
            more = f" and {len(stale) - 3} more" if len(stale) > 3 else ""
            raise InputError(
                f"The loaded seeds are not what their files now say "
                f"({', '.join(stale[:3])}{more}). Run `dbt build`, or `dbt seed` first"
            )
        if setup.list_in_use and setup.inputs:
            names = [each.database_id for each in setup.inputs.databases]
            names += [f"the {name} table {each.path}" for name, each in setup.tables.items()]
            print(f"Inputs, with {setup.list_in_use}: {', '.join(names)}", flush=True)

    def _is_stale(self, path: str, relation: str, types: dict[str, str]) -> bool:
        """The rows themselves are compared, so it does not matter which release or command loaded them."""
        loaded, wanted = existing(self.session, relation), self.setup.seed(Path(path), types)
        return loaded is None or _content(fetch(loaded)) != _content(wanted)


def _content(table: pa.Table) -> object:
    return table.column_names, Counter(zip(*table.to_pydict().values(), strict=True))
