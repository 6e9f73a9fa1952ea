"""Writing the demo databases as Parquet folders."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from phenorisk.demo.lives import Lives
from phenorisk.demo.records import Records
from phenorisk.demo.vocabulary import vocabulary
from phenorisk.demo.world import SITES, Site
from phenorisk.errors import InputError
from phenorisk.sources.cache import Cache
from phenorisk.sources.databases import Database, Location

DEFAULT_PEOPLE = 8000
MIN_PEOPLE, MAX_PEOPLE = 100, 2_000_000
_PEOPLE_AT_ONCE = 50_000


def demo_databases(setting: str, cache: Cache) -> list[Database]:
    """The three demo databases, generated unless the cache has them from the same code."""
    text = str(setting or DEFAULT_PEOPLE).replace("_", "").replace(",", "")
    if not text.isdecimal() or not MIN_PEOPLE <= int(text) <= MAX_PEOPLE:
        raise InputError(
            f"PHENORISK_DEMO_PEOPLE must be a whole number from {MIN_PEOPLE} to {MAX_PEOPLE}, "
            f"not {setting}"
        )
    code = [path.read_bytes() for path in sorted(Path(__file__).parent.iterdir()) if path.is_file()]
    databases = []
    for site in SITES:
        write = partial(write_database, site=site, n_people=int(text))
        location = Location(cache.get((code, site, int(text)), write))
        databases.append(Database(site.database_id, location, location, site.is_held_out, True))
    return databases


def write_database(folder: Path, site: Site, n_people: int, seed: int = 0) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    n_other_codes = min(max(n_people // 5, 500), 20_000)
    for name, table in vocabulary(n_other_codes).items():
        pq.write_table(table, folder / f"{name}.parquet")
    with ExitStack() as files:
        writers = {}
        for first in range(0, n_people, _PEOPLE_AT_ONCE):
            random = np.random.default_rng([seed, SITES.index(site), first])
            lives = Lives(site, min(_PEOPLE_AT_ONCE, n_people - first), random)
            for name, table in Records(lives, first + 1, n_other_codes).tables().items():
                if name not in writers:
                    writer = pq.ParquetWriter(folder / f"{name}.parquet", table.schema)
                    writers[name] = files.enter_context(writer)
                writers[name].write_table(table)
