"""Targets that depend on days of the risk window are found from their rules."""

import pytest
from phenorisk.sources.files.seeds import write_seed
from support.cdm import Cdm
from support.project import Project

pytestmark = pytest.mark.slow

NONE, UNBOUNDED = "none", None


def rule(parent_id=None, role="include", domain="drug", **columns):
    return {"parent_id": parent_id, "role": None if parent_id else role, "domain": domain} | columns


# The cohort's columns and its rules after the entry, which is rule 1; then how far it looks.
TARGETS = {
    "no_rules": ({}, [], NONE),
    "to_day_0": ({}, [rule(start_to_day=0)], NONE),
    "to_day_1": ({}, [rule(start_to_day=1)], 1),
    "exclusion": ({}, [rule(role="qualify", max_count=0, start_to_day=7)], 7),
    "open_window": ({}, [rule(start_from_day=-30)], UNBOUNDED),
    "age": ({}, [rule(domain="person", min_age=18)], NONE),
    "during_a_visit": ({}, [rule(1, domain="visit", start_to_day=0, end_from_day=0)], NONE),
    "visit_lasts": ({}, [rule(1, domain="visit", start_to_day=0, end_from_day=3)], 3),
    "ended_before": ({}, [rule(end_to_day=-1)], NONE),
    "ends_soon": ({}, [rule(start_to_day=0, end_to_day=9)], 9),
    "from_the_end": ({}, [rule(start_to_day=0, start_counts_from="end")], UNBOUNDED),
    "outlasts_it": ({}, [rule(start_to_day=0, end_from_day=0, end_counts_from="end")], UNBOUNDED),
    "group": ({}, [rule(domain="group"), rule(2, start_to_day=0), rule(2, start_to_day=5)], 5),
    "nested_past": ({}, [rule(start_to_day=-30), rule(2, start_to_day=30)], NONE),
    "nested": ({}, [rule(start_to_day=-30), rule(2, start_to_day=20), rule(3, start_to_day=12)], 2),
    "after_a_procedure": (
        {},
        [rule(domain="procedure", start_to_day=0), rule(2, start_to_day=3, start_counts_from="end")],
        4,
    ),
    "exit_only": ({}, [rule(role="censor"), rule(2, start_to_day=99)], NONE),
    "observed_after": ({"post_observation_days": 90}, [], 90),
    "last": ({"entry_limit": "last"}, [], UNBOUNDED),
    "last_included": ({"final_limit": "last"}, [rule(start_to_day=0)], UNBOUNDED),
    "last_of_one": ({"entry_limit": "first", "final_limit": "last"}, [], NONE),
}  # fmt: skip


def test_each_way_of_looking_ahead_is_found(tmp_path):
    cdm = Cdm()
    cdm.person(1)
    cdm.own_cohort(1000004, 1, 0)
    project = Project(tmp_path / "project", cdm=cdm.write(tmp_path / "cdm"))
    project.append_seed(
        "study/tasks.csv", "later,1000004,25,31,365,seeds", "own,1000004,25,1,9,database"
    )
    for cohort_id, (name, (columns, rules, _)) in enumerate(TARGETS.items(), 3000000):
        project.append_seed("study/tasks.csv", f"{name},{cohort_id},25,1,365")
        numbered = enumerate([rule(role="entry", domain="condition"), *rules], 1)
        for seed, rows in (
            ("definitions", [columns]),
            ("rules", [each | {"rule_id": rule_id} for rule_id, each in numbered]),
        ):
            path = project.folder / f"seeds/cohorts/cohort_{seed}.csv"
            header, kept = path.read_text().split("\n", 1)
            write_seed(path, header.split(","), [row | {"cohort_id": cohort_id} for row in rows])
            project.append_seed(f"cohorts/{path.name}", kept.strip())
    project.build("int_task_lookaheads")

    found = dict(project.rows("select task_id, lookahead_days from int_task_lookaheads"))
    assert {name: found.pop(name, NONE) for name in TARGETS} == {
        name: days for name, (*_, days) in TARGETS.items()
    }
    assert found == {
        f"mdd_{each}": 30 for each in ("seizure", "fracture", "gi_bleed", "diarrhoea", "insomnia")
    }
