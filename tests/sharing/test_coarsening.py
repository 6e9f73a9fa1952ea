"""The rules that make a table fit to share, on tables small enough to work by hand."""

import json

import numpy as np
import pyarrow as pa
import pytest
from phenorisk.errors import InputError
from phenorisk.evaluation.figures import assess, paired_differences
from phenorisk.evaluation.predicted import Predicted, auroc_row
from phenorisk.sharing.coarsening import coarsen
from phenorisk.sharing.declarations import Declaration
from sklearn.metrics import roc_auc_score

GROUP = {"group": ["n_people", "n_outcomes"]}
FAMILY = GROUP | {"family": "true", "member": "name"}
RULES = {
    "name": "key",
    "status": "status",
    "n_people": "count",
    "n_outcomes": "count",
    "n_cases_found": {"shared_as": "count", "part_of": "n_outcomes"},
    "sensitivity": {"shared_as": "rate", "sql": "n_cases_found / n_outcomes"},
    "brier": "statistic",
    "auroc": {"shared_as": "statistic", "gives_no_count": True},
    "coarse_figures": "site_only",
}
MEMBERS = {"n_people": "member_count", "n_outcomes": "member_count"}


def shared(columns, table=GROUP, rules=None, min_cell=5):
    declared = {
        name: {"shared_as": rule} if isinstance(rule, str) else rule
        for name, rule in (RULES | (rules or {})).items()
        if name in columns
    }
    tables, left_out = coarsen(
        {"t": pa.table(columns)}, {"t": Declaration("", table, declared)}, min_cell
    )
    return tables["t"].to_pydict() | {"left_out": left_out.to_pylist()}


def test_counts_are_rounded_and_a_small_group_says_why_it_has_no_figures():
    found = shared(
        {
            "name": list("abcde"),
            "status": ["ok"] * 5,
            "n_people": [102, 103, 103, 103, 103],
            "n_outcomes": [0, 4, 5, 8, 99],
            "brier": [0.012345] * 5,
        }
    )
    assert found["n_people"] == [100, 105, 105, 105, 105]
    assert found["n_outcomes"] == [0, None, 5, 10, 100]
    assert found["brier"] == [0.0123, None, 0.0123, 0.0123, None]
    assert found["status"][1::3] == ["withheld: fewer than 5 cases or non-cases"] * 2
    assert found["status"][::2][:2] == ["ok", "ok"]


def test_a_rule_that_misses_one_case_keeps_its_row_and_its_rate_stays_close():
    missed = np.arange(118)
    found = shared(
        {
            "name": missed,
            "n_people": [3535] * 118,
            "n_outcomes": [117] * 118,
            "n_cases_found": 117 - missed,
            "sensitivity": 1 - missed / 117,
        }
    )
    assert found["n_cases_found"][:4] == [115, 115, 115, 110]
    assert np.abs(found["sensitivity"] - (1 - missed / 117)).max() <= 2.5 / 115
    assert set(found["n_cases_found"]) == set(range(0, 116, 5))


def test_the_next_smallest_group_withholds_only_what_would_give_its_count():
    found = shared(
        {
            "name": list("abc"),
            "n_people": [200, 300, 500],
            "n_outcomes": [2, 11, 42],
            "brier": [0.01, 0.04, 0.08],
            "auroc": [0.6, 0.7, 0.8],
        },
        FAMILY,
        MEMBERS,
    )
    assert found["n_outcomes"] == [None, 15, 40]
    assert (found["brier"], found["auroc"]) == ([None, None, 0.08], [None, 0.7, 0.8])
    assert [bool(each) for each in found["sharing_note"]] == [True, True, False]


@pytest.mark.parametrize("min_cell", [3, 5, 11])
def test_a_partition_could_always_have_come_from_one_with_no_small_count(min_cell):
    """The shared cells add up to the shared whole and round to themselves, so nothing is pinned."""
    random = np.random.default_rng(0)
    counts, table = random.geometric(0.1, (300, 4)) - 1, {"family": "name // 4", "member": "name"}

    def rounded(cells):
        columns = {"name": np.arange(cells.size), "n_people": cells.ravel()}
        return np.reshape(shared(columns, table, MEMBERS, min_cell)["n_people"], cells.shape)

    found = rounded(counts)
    assert not (found % min_cell).any()
    assert np.abs(found - counts).max() < min_cell
    assert np.abs(found.sum(axis=1) - counts.sum(axis=1)).max() <= min_cell / 2
    assert (rounded(found) == found).all()


@pytest.mark.parametrize(
    ("cases", "briers", "aurocs"),
    [
        ([1, 5, 11, 18], [None, None, None, 0.1], [None, 0.7, 0.7, 0.7]),
        ([1, 5], [None] * 2, [None] * 2),
    ],
)
def test_groups_withhold_until_what_is_left_does_not_fix_the_small_count(cases, briers, aurocs):
    size = len(cases)
    columns = {
        "name": list("abcd"[:size]),
        "n_people": [200, 300, 400, 500][:size],
        "n_outcomes": cases,
    }
    found = shared(columns | {"brier": [0.1] * size, "auroc": [0.7] * size}, FAMILY, MEMBERS)
    assert (found["brier"], found["auroc"]) == (briers, aurocs)


def test_a_blurred_interval_is_no_narrower_than_the_exact_one():
    random, n_blurred = np.random.default_rng(0), 0
    for _ in range(300):
        has_outcome = np.arange(600) < random.integers(5, 60)
        points = random.binomial(random.integers(1, 9), 0.15 + 0.2 * has_outcome).astype(float)
        row = auroc_row(Predicted(points, points, has_outcome), 5)
        if coarse := json.loads(row.get("coarse_figures", "null")):
            n_blurred += 1
            assert coarse["auroc_lower"] <= row["auroc"] <= coarse["auroc_upper"]
            assert (
                coarse["auroc_upper"] - coarse["auroc_lower"]
                >= row["auroc_upper"] - row["auroc_lower"]
            )
    assert n_blurred > 150


def test_rows_that_are_left_out_are_counted_with_the_reason():
    found = shared(
        {"name": list("ab"), "n_people": [50, 50], "n_outcomes": [3, 20]},
        GROUP | {"is_curve": True},
    )
    assert found["name"] == ["b"]
    assert found["left_out"] == [
        {
            "table_name": "t",
            "reason": "the curve's group has fewer than 5 cases or non-cases",
            "rows_left_out": 1,
        }
    ]


def test_coarse_figures_take_the_place_of_exact_ones_and_stay_at_the_site():
    found = shared(
        {
            "name": list("ab"),
            "n_people": [50, 50],
            "n_outcomes": [20, 20],
            "auroc": [0.61234, 0.61234],
            "coarse_figures": [None, '{"auroc": 0.625}'],
        }
    )
    assert found["auroc"] == [0.612, 0.625]
    assert "coarse_figures" not in found


@pytest.mark.parametrize(
    ("column", "rule", "cause"),
    [
        ("mine", None, "must set `shared_as`"),
        ("mine", "cuont", "must set `shared_as`"),
        ("n_people_mine", "label", "it counts people"),
        ("person_id", "key", "it names a person"),
        ("mine", "statistic", "must name the `group`"),
    ],
)
def test_a_column_that_is_not_rightly_declared_is_refused(column, rule, cause):
    with pytest.raises(InputError, match=f"t.{column} cannot be shared: .*{cause}"):
        shared({column: [1.0]}, {}, rule and {column: rule})


def yes_or_no(n_missed, is_public_rule=False):
    scores = np.concatenate([np.arange(117) >= n_missed, np.arange(3418) % 4 == 0]).astype(float)
    return Predicted(0.01 + scores / 10, scores, np.arange(3535) < 117, None, is_public_rule)


def test_no_shared_figure_of_a_yes_or_no_rule_tells_one_missed_case_from_two():
    def figures(predicted):
        rows = [auroc_row(predicted, 5), *assess(predicted, 5)["metrics"]]
        return [json.loads(each["coarse_figures"]) for each in rows]

    assert figures(yes_or_no(1)) == figures(yes_or_no(2))
    assert auroc_row(yes_or_no(1), 5)["auroc"] > auroc_row(yes_or_no(2), 5)["auroc"]
    assert "coarse_figures" not in auroc_row(yes_or_no(20), 5)


def test_two_guidelines_that_differ_by_one_case_share_the_same_differences_from_a_model():
    has_outcome = yes_or_no(0).has_outcome
    risks = np.random.default_rng(0).random(3535) + has_outcome / 2
    rules = {"a": yes_or_no(20, True), "b": yes_or_no(21, True)}
    rows = paired_differences({"model": Predicted(risks, risks, has_outcome)} | rules, 5)["model"]
    first, second = (json.loads(each["coarse_figures"])["difference"] for each in rows)
    assert first == pytest.approx(second, abs=1e-12)
    assert first == pytest.approx(rows[0]["difference"], abs=0.011)


def test_a_score_with_a_small_cell_shares_its_auroc_to_two_digits():
    points = np.repeat([0, 1, 2, 3, 0, 1, 2, 3], [6, 9, 8, 1, 400, 300, 90, 12]).astype(float)
    has_outcome = np.arange(len(points)) < 24
    coarse = json.loads(auroc_row(Predicted(points, points, has_outcome), 5)["coarse_figures"])
    assert coarse["auroc"] == pytest.approx(round(roc_auc_score(has_outcome, points), 2))


def test_a_weighted_count_moves_in_steps_of_five_real_people():
    columns = {"n_cases": [45.0] * 5, "n_cases_found": [3.0, 6, 9, 42, 45], "heavy": [3.0] * 5}
    rules = {
        "n_cases": {"shared_as": "count"},
        "n_cases_found": {"shared_as": "count", "part_of": "n_cases", "weight": "heavy"},
        "heavy": {"shared_as": "site_only"},
    }
    declared = {"t": Declaration("", {}, rules)}
    table = coarsen({"t": pa.table(columns)}, declared, 5)[0]["t"]
    assert table["n_cases_found"].to_pylist() == [0, 0, 15, 45, 45]
