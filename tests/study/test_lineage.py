"""The order of the pipeline, from dbt's parse of the project."""

from pathlib import Path

import pytest
from support.project import parsed_project

FOLDERS = (
    "staging", "checks", "cohorts", "examples", "predictors", "discovery", "learning", "results", "sharing",
)  # fmt: skip

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def nodes():
    return parsed_project()["nodes"]


def parents(node, nodes):
    return [nodes[each] for each in node["depends_on"].get("nodes", ()) if each in nodes]


def step(model):
    return FOLDERS.index(Path(model["path"]).parts[0])


def test_no_model_depends_on_one_in_a_later_folder(nodes):
    models = {key: node for key, node in nodes.items() if node["resource_type"] == "model"}
    assert {step(model) for model in models.values()} == set(range(len(FOLDERS)))
    assert [
        (model["path"], parent["path"])
        for model in models.values()
        for parent in parents(model, models)
        if step(parent) > step(model)
    ] == []


def test_labels_need_no_score_sweep_predictor_set_or_design(nodes):
    needed, frontier = {}, [nodes["model.phenorisk.labels"]]
    while frontier:
        node = frontier.pop()
        if node["unique_id"] not in needed:
            needed[node["unique_id"]] = node
            frontier += parents(node, nodes)
    seeds = {node["name"] for node in needed.values() if node["resource_type"] == "seed"}
    assert {"tasks", "cohort_rules"} <= seeds
    unwanted = ("score", "sweep", "predictor_set", "design")
    assert [name for name in seeds if any(word in name for word in unwanted)] == []
