"""The lists of scores and designs in `tasks.csv`."""

import re

import pytest
from support.project import Project


@pytest.mark.slow
def test_a_bad_id_in_a_tasks_list_is_named(tmp_path):
    project = Project(tmp_path, demo_people=100)
    project.write_seed(
        "study/tasks.csv",
        "task_id,score_ids,design_ids\n"
        "a,Charlson chads,age_sex_lr age_sex_lr\nb,,age_sex_lr  constrained_lr\ntwice,charlson\ntwice,charlson\n",
    )
    log = project.build("int_design_problems", fails=True)
    assert set(re.findall(r"task (\w+): (\w+) must be .*; (.*)", log)) == {
        ("a", "score_ids", '"chads" is not one'),
        ("a", "design_ids", '"age_sex_lr" is repeated'),
        ("b", "design_ids", '"" is not one'),
    }
