"""What every dbt command does first, on either engine, and what stops one before any model runs."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow as pa
from dbt import tracking
from dbt.flags import get_flags

from phenorisk.engines.access import fetch
from phenorisk.errors import InputError, blaming
from phenorisk.setting_names import check_setting_names
from phenorisk.setup import Setup
from phenorisk.sharing.folder import finish_publishing, lock
from phenorisk.sources.host import host_name

TableFinder = Callable[[str], Any | None]

# dbt may drop and remake its connection, so a lock is kept here, until the process ends.
_locks: list[object] = []


def begin(output: Path) -> Setup:
    stop_usage_statistics()
    flags = get_flags()
    project = Path(getattr(flags, "PROJECT_DIR", None) or ".")
    setup = Setup(output, project, host_name(project, getattr(flags, "VARS", None) or {}))
    with blaming(f"Output folder {output}"):
        _locks.append(lock(output))
    for folder in finish_publishing(output):
        print(f"An interrupted build is now published; what it replaced is in {folder}", flush=True)
    return setup


def stop_usage_statistics() -> None:
    """dbt ignores a package's own flag. It sends in batches, and the first is not yet full."""
    tracking.disable_tracking()
    tracking.emitter.event_store.event_buffer.clear()


def refusal(setup: Setup, request: dict[str, Any], find_table: TableFinder) -> str:
    """Why the command that the macro `check_invocation` describes must not run, if it must not."""
    try:
        check_setting_names(setup.project, request["vars"], request["settings"])
        if setup.is_demo_barred:
            raise InputError(
                f"The demo would replace the results in {setup.output}, which were built from "
                "other databases. Set PHENORISK_CDM or PHENORISK_SCREENING as it was, or for the "
                "demo set another PHENORISK_OUTPUT"
            )
        _check_seeds(setup, request["seeds"], find_table)
    except InputError as error:
        return str(error)
    if setup.list_in_use and setup.inputs:
        names = [each.database_id for each in setup.inputs.databases]
        if setup.screening:
            names.append(f"the screening table {setup.screening}")
        print(f"Inputs, with {setup.list_in_use}: {', '.join(names)}", flush=True)
    return ""


def _check_seeds(setup: Setup, seeds: list[dict[str, Any]], find_table: TableFinder) -> None:
    """The rows themselves are compared, so it does not matter which release or command loaded them."""
    stale = []
    for seed in seeds:
        path, loaded = Path(seed["path"]), find_table(seed["relation"])
        wanted = setup.seed(path, seed["types"])
        if loaded is None or _content(fetch(loaded)) != _content(wanted):
            stale.append(path.name)
    if stale:
        more = f" and {len(stale) - 3} more" if len(stale) > 3 else ""
        raise InputError(
            f"The loaded seeds are not what their files now say "
            f"({', '.join(sorted(stale)[:3])}{more}). Run `dbt build`, or `dbt seed` first"
        )


def _content(table: pa.Table) -> object:
    return table.column_names, Counter(zip(*table.to_pydict().values(), strict=True))
