"""The `phenorisk` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from phenorisk.errors import InputError
from phenorisk.study_folder import init
lazy from phenorisk.importers.atlas.importer import import_atlas


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="phenorisk", description="`dbt build` runs the study.")
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser("init", help="make a study folder, or update one after an upgrade")
    start.add_argument("folder", type=Path, metavar="DIR")
    start.add_argument("--blank", action="store_true", help="with no task, sweep or screening")
    start.set_defaults(run=_init)
    atlas = commands.add_parser("import-atlas", help="add ATLAS cohort definitions to the seeds")
    atlas.add_argument("files", nargs="+", type=Path, metavar="FILE", help="named <id>.json")
    atlas.add_argument("--replace", action="store_true", help="replace a different definition")
    atlas.add_argument("--name", help="the cohort's name in results, for a single file")
    atlas.add_argument("--project", type=Path, default=Path(), help="the folder that holds seeds/")
    atlas.set_defaults(run=_import_atlas)
    arguments = parser.parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except InputError as error:
        print(error, file=sys.stderr)
        return 1


def _init(arguments: argparse.Namespace) -> int:
    for note in init(arguments.folder, arguments.blank):
        print(note)
    first = "Add a task to seeds/study/tasks.csv, then run" if arguments.blank else "Run"
    print(f"{arguments.folder} is ready. {first} `dbt build` in it.")
    return 0


def _import_atlas(arguments: argparse.Namespace) -> int:
    if arguments.name and len(arguments.files) > 1:
        raise InputError("--name takes a single file")
    report = import_atlas(
        arguments.files, arguments.project, replace=arguments.replace, name=arguments.name
    )
    for refusal in report.refusals:
        print(f"Not imported: {refusal}", file=sys.stderr)
    print(
        f"{len(report.imported)} imported, {len(report.unchanged)} unchanged, {len(report.refusals)} not imported"
    )
    return 1 if report.refusals else 0
