"""Nothing after the index date reaches a predictor."""

import json
import random

import pytest
from phenorisk.importers.atlas.importer import import_atlas
from support.cdm import CONTRACT, EVENT_TABLES, Cdm, rewrite, start_column
from support.circe import BoundaryData, read_expression
from support.project import SHARED, Project, needs_shared

pytestmark = pytest.mark.slow

TASK = (
    "task_id,target_id,outcome_id,risk_start_day,risk_end_day,prior_observation_days,score_ids\n"
    "t,900,9001,1,365,0,has_bled charlson cha2ds2_vasc\n"
)
# These confirm an entry by a later record, or cancel it by one.
LOOK_AHEAD = [223, 224, 291, 727, 917, 918, 919, 957, 964]
FEATURES = ("snapshots", "phenotype_features", "code_features", "existing_scores")


def as_known_at_index(table):
    """Later records are deleted, and nothing that is under way has an end beyond index."""
    if table not in (*EVENT_TABLES.values(), "death", "observation_period"):
        return "from original"
    start = start_column(table)
    # A person needs one day at risk to stay in the study.
    last = "index_date + 1" if table == "observation_period" else "index_date"
    ends = [name for name in CONTRACT[table].types if name.endswith("end_date")]
    clipped = "".join(f" replace (if({end} > {last}, {last}, {end}) as {end})" for end in ends)
    return f"""
        select original.*{clipped} from original
        join (select subject_id as person_id, cohort_start_date as index_date from 'COHORT') using (person_id)
        where {start} <= index_date
    """


@needs_shared
@pytest.mark.parametrize("lookback", [None, 20])
def test_deleting_all_records_after_index_changes_no_predictor(lookback, tmp_path):
    files = {
        each: SHARED / f"definitions/atlas/{each}.json"
        for each in [*range(1152, 1216), *LOOK_AHEAD]
    }
    cdm = BoundaryData(
        {each: read_expression(path) for each, path in files.items()}, 100, seed=3
    ).cdm
    draw = random.Random(0)
    for person in cdm.rows["person"]:
        cdm.own_cohort(900, person["person_id"], draw.choice([0, 1, 5, 20, 31, 45, 61, 90, 200]))
    whole = cdm.write(tmp_path / "whole")
    cohort = str(whole / "cohort.parquet")
    rewrite(
        whole, tmp_path / "cut", lambda table: as_known_at_index(table).replace("COHORT", cohort)
    )
    (tmp_path / "both.yml").write_text("databases: {whole: {path: whole}, cut: {path: cut}}")
    project = Project(tmp_path / "project", cdm=tmp_path / "both.yml")
    import_atlas([files[each] for each in LOOK_AHEAD], project.folder)
    project.append_seed("study/predictor_sets.csv", *(f"published,{each}" for each in LOOK_AHEAD))
    project.write_seed(
        "study/tasks.csv",
        TASK.replace("score_ids\n", "score_ids,outcome_source\n").replace(
            "vasc\n", "vasc,database\n"
        ),
    )
    project.build(*FEATURES, options=["--vars", json.dumps({"phenotype_lookback_days": lookback})])

    for query in (
        "select database_id, person_id, cohort_id from phenotype_features join snapshots using (snapshot_id)",
        "select database_id, person_id, concept_id from code_features join snapshots using (snapshot_id)",
        "select database_id, person_id, score_id, points from existing_scores",
    ):
        whole_rows, cut_rows = (
            {row[1:] for row in project.rows(query) if row[0] == name} for name in ("whole", "cut")
        )
        assert len(whole_rows) > 1000
        assert whole_rows == cut_rows


def test_a_look_back_asks_whether_the_person_was_in_the_phenotype_as_known_at_index(tmp_path):
    aspirin, asthma = 1112807, 317009
    records = {
        1: [("drug", aspirin, -40, -10)],
        2: [("drug", aspirin, -40, -11)],
        3: [("drug", aspirin, -40, -11), ("drug", aspirin, 1, 30)],  # Bridged only in hindsight.
        4: [("drug", aspirin, 0, 30)],
        5: [("condition", asthma, -900, None)],
        6: [("condition", asthma, 1, None)],
    }
    cdm = Cdm()
    for person_id, rows in records.items():
        cdm.person(person_id)
        cdm.own_cohort(900, person_id, 0)
        for domain, concept_id, start, end in rows:
            cdm.record(domain, person_id, concept_id, start, end)
    project = Project(tmp_path / "project", cdm=cdm.write(tmp_path / "cdm"))
    project.write_seed("study/tasks.csv", TASK.replace("9001", "25"))
    project.build("phenotype_features", options=["--vars", "{phenotype_lookback_days: 10}"])
    assert project.rows(
        "select person_id, cohort_id from phenotype_features join snapshots using (snapshot_id) order by all"
    ) == [(1, 1158), (4, 1158), (5, 1164)]
