"""`phenorisk import-atlas`: add definition files to a project's seeds."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from phenorisk.errors import InputError, blaming
from phenorisk.importers.atlas.cohort import translate
from phenorisk.importers.atlas.seed_tables import DEFINITIONS, CohortSeeds, Definition


@dataclass
class ImportReport:
    imported: list[int] = field(default_factory=list)
    unchanged: list[int] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


def import_atlas(
    files: Sequence[Path], project: Path, *, replace: bool = False, name: str | None = None
) -> ImportReport:
    seeds = CohortSeeds(project)
    report = ImportReport()
    for path in files:
        try:
            with blaming(path):
                cohort_id, definition = _read(path)
                existing = seeds.cohorts.get(cohort_id)
                is_same = existing is not None and existing.has_logic_of(definition)
                if existing and not is_same and not replace:
                    raise InputError(
                        f"cohort {cohort_id} ({existing.name}) is already defined differently; "
                        "rename the file to another id, or pass --replace"
                    )
        except InputError as error:
            report.refusals.append(str(error))
            continue
        kept_name = existing.name if existing else None
        if is_same and name in (None, kept_name):
            report.unchanged.append(cohort_id)
            continue
        label = name or definition.name or kept_name or f"Cohort {cohort_id}"
        definition.rows[DEFINITIONS][0]["cohort_name"] = label
        seeds.cohorts[cohort_id] = definition
        report.imported.append(cohort_id)
    if report.imported:
        seeds.save()
    return report


def _read(path: Path) -> tuple[int, Definition]:
    if not re.fullmatch(r"[0-9]{1,18}", path.stem):
        raise InputError("name the file for its cohort id, as in 1000010.json")
    try:
        # Only names, which no rule depends on, can hold bytes that are not UTF-8.
        document = json.loads(path.read_text(encoding="utf-8-sig", errors="replace"))
        # WebAPI wraps the expression, sometimes as text, beside the cohort's name.
        expression = document.get("expression", document)
        definition = translate(
            json.loads(expression) if isinstance(expression, str) else expression
        )
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON in UTF-8: {error}") from None
    except KeyError as error:
        raise InputError(f"not a complete ATLAS cohort definition: no {error}") from None
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(f"not an ATLAS cohort definition: {error}") from None
    definition.rows[DEFINITIONS][0]["cohort_name"] = document.get("name")
    return int(path.stem), definition
