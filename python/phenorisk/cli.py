"""The `phenorisk` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from phenorisk.atlas.importer import import_atlas
from phenorisk.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="phenorisk", description="`dbt build` runs the study.")
    commands = parser.add_subparsers(dest="command", required=True)
    atlas = commands.add_parser("import-atlas", help="add ATLAS cohort definitions to the seeds")
    atlas.add_argument("files", nargs="+", type=Path, metavar="FILE", help="named <id>.json")
    atlas.add_argument("--replace", action="store_true", help="replace a different definition")
    atlas.add_argument("--name", help="the cohort's name in results, for a single file")
    atlas.add_argument("--project", type=Path, default=Path(), help="the dbt project's folder")
    arguments = parser.parse_args(argv)
    if arguments.name and len(arguments.files) > 1:
        parser.error("--name takes a single file")
    try:
        report = import_atlas(
            arguments.files, arguments.project, replace=arguments.replace, name=arguments.name
        )
    except InputError as error:
        print(error, file=sys.stderr)
        return 1
    for refusal in report.refusals:
        print(f"Not imported: {refusal}", file=sys.stderr)
    print(
        f"{len(report.imported)} imported, {len(report.unchanged)} unchanged, "
        f"{len(report.refusals)} not imported"
    )
    return 1 if report.refusals else 0
