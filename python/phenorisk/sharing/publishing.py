"""Everything that a build publishes: `results/`, `models/` and the two reports."""

import json
import shutil
from typing import Any

import pyarrow as pa
from dbt_common.invocation import get_invocation_id

from phenorisk.engines.access import existing, fetch, patient_store
from phenorisk.model_files.writing import write_models
from phenorisk.schemas import schema
from phenorisk.sharing.folder import new_draft, publish_draft
from phenorisk.sharing.results import write_results

PUBLISHED = schema(text="run_id table_name")


def publish(session: Any, run: Any, models: Any, parts: dict[str, Any]) -> pa.Table:
    [this_run] = fetch(run).to_pylist()
    run_id = this_run["run_id"]
    if run_id != get_invocation_id() or not this_run["is_whole"]:
        print(
            "Nothing is published, since only part of the project ran. `dbt build` publishes.",
            flush=True,
        )
        return PUBLISHED.empty_table()
    store = patient_store(session)
    output = store.parent
    draft = new_draft(output)
    declared = json.loads(this_run["declarations"])
    shared = {name: existing(session, each["relation"]) for name, each in declared.items()}
    parts = parts | {"models": models.filter("is_kept and status = 'ok'")}
    [settings] = fetch(shared["study_settings"]).to_pylist()
    documents = write_models(draft / "models", parts, settings, run_id)
    summary = write_results(draft, shared, documents, this_run)

    if settings["is_applying_saved_models"]:
        # The models being applied may be the very files that these would replace.
        shutil.rmtree(draft / "models")
    folders = [name for name in ("results", "models") if (draft / name).exists()]
    earlier = publish_draft(output)
    print(
        *summary,
        *(f"What this build replaced is kept in {folder}" for folder in earlier),
        f"To share: {', '.join(str(output / name) for name in ('report.html', *folders))}",
        f"To keep at this site: {output / 'site_report.html'}, {store}\n",
        sep="\n",
        flush=True,
    )
    return pa.table([[run_id] * len(shared), list(shared)], schema=PUBLISHED)
