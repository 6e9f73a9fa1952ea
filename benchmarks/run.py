"""Run benchmarks by name: `uv run benchmarks/run.py lasso build --people 50000 --seeds 3 4`."""

import argparse
import importlib
import tempfile
from itertools import product
from pathlib import Path

# The people and seeds behind docs/performance.md.
DEFAULTS = {
    "circe": ([100_000], [0, 1, 2]),
    "lasso": ([100_000], [1, 2]),
    "boosting": ([100_000], [0, 1, 2]),
    "demo": ([8_000], [0]),
    "build": ([100_000, 1_000_000, 2_000_000], [0]),
    "study": ([2_000_000], [0]),
    "databases": ([100_000], [0]),
    "sweep": ([1_000_000], [0]),
    "screening": ([100_000, 1_000_000], [0]),
    "scoring": ([20_000, 200_000], [0]),
    "inputs": ([20_000, 200_000], [0]),
    "vocabulary": ([100_000], [0]),
    "spark": ([20_000, 200_000, 1_000_000], [0]),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(DEFAULTS)}; all by default")
    parser.add_argument("--people", nargs="+", type=int)
    parser.add_argument("--seeds", nargs="+", type=int)
    parser.add_argument("--work", type=Path, help="a folder that keeps the generated data")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(DEFAULTS):
        parser.error(f"there is no benchmark named {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        work = (arguments.work or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        for name in arguments.names or DEFAULTS:
            sizes, seeds = DEFAULTS[name]
            for n_people, seed in product(arguments.people or sizes, arguments.seeds or seeds):
                print(f"== {name}: {n_people:,} people, seed {seed}", flush=True)
                importlib.import_module(name).run(work, n_people, seed)
