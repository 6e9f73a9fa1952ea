"""Run benchmarks by name: `uv run benchmarks/run.py sweep --people 100000 1000000`."""

import argparse
import importlib
import tempfile
from pathlib import Path

NAMES = ("study", "sweep", "screening", "vocabulary")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; all by default")
    parser.add_argument("--people", nargs="+", type=int, default=[100_000])
    parser.add_argument("--seeds", nargs="+", type=int, default=[0])
    parser.add_argument("--work", type=Path, help="a folder that keeps the generated data")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.names or NAMES:
            for n_people in arguments.people:
                for seed in arguments.seeds:
                    print(f"== {name}: {n_people:,} people, seed {seed}", flush=True)
                    importlib.import_module(name).run(
                        (arguments.work or Path(scratch)).resolve(), n_people, seed
                    )
