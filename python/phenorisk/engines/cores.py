"""Sharing the cores between fits."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import duckdb
from threadpoolctl import threadpool_limits


@contextmanager
def thread_pool(session: duckdb.DuckDBPyConnection) -> Iterator[ThreadPoolExecutor]:
    """As many threads as DuckDB has, so that one setting limits both."""
    [(threads,)] = session.sql("select current_setting('threads')").fetchall()
    # BLAS's own threads would make sums depend on their number. Other models may be running, so
    # the limit is left in place.
    threadpool_limits(1, "blas")
    with ThreadPoolExecutor(threads) as pool:
        yield pool
