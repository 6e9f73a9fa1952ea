from decimal import Decimal

import numpy as np
import pytest
from phenorisk.numerics import rounding
from phenorisk.numerics.roc import reached_by

RANDOM = np.random.default_rng(0)
SAMPLES = {
    "lab": RANDOM.lognormal(0, 1, 3000).round(2),
    "float32": RANDOM.normal(5, 1, 3000).round(1).astype(np.float32),
    "visits": RANDOM.poisson(0.4, 3000).astype(float),
    "records": RANDOM.integers(10**9, 10**10, 3000).astype(float),
    "height": RANDOM.normal(168, 3, 3000).round(1),
    "tiny": RANDOM.normal(0, 1e-7, 3000),
    "few": np.array([*range(30), 1e9]),
}


@pytest.mark.parametrize("k", [5, 11])
@pytest.mark.parametrize("name", SAMPLES)
def test_cuts_and_bounds_are_short_and_have_enough_people_around_them(name, k):
    known = SAMPLES[name]
    cuts, (lowest, highest) = rounding.round_cuts(known, k, 20), rounding.round_bounds(known, k)
    assert 0 < len(cuts) <= 20
    assert np.bincount((known[:, None] >= cuts.astype(known.dtype)).sum(axis=1)).min() >= k
    assert min((known <= lowest).sum(), (known >= highest).sum()) >= k
    assert lowest < highest
    for each in (*cuts.tolist(), lowest, highest):
        assert len(Decimal(repr(each)).normalize().as_tuple().digits) <= 3


def test_a_count_keeps_its_zero_and_a_constant_has_no_cut():
    assert rounding.round_bounds(SAMPLES["visits"], 5)[0] == 0
    assert rounding.round_cuts(np.full(40, 2.5), 5, 20).tolist() == []
    assert rounding.round_cuts(np.empty(0), 5, 20).tolist() == []


def test_a_step_below_is_never_above():
    values = np.array([0.3, 0.29999999, 0.7, -0.3, -0.31])
    assert rounding.step_below(values, 0.1).tolist() == [0.3, 0.2, 0.7, -0.3, -0.4]
    assert rounding.step_below(np.float32(5.1), 0.1) == 5.1


def test_a_threshold_keeps_the_cases_tied_at_it():
    assert rounding.round_down(reached_by(np.array([0.1, *[0.38985] * 9]), 0.8), 2) == 0.38
    assert [reached_by(np.arange(10.0), each) for each in (0.7, 0.75, 1)] == [3, 2, 0]


def test_counts_go_to_the_nearest_multiple():
    assert rounding.round_count(np.arange(9), 5).tolist() == [0, 0, 0, 5, 5, 5, 5, 5, 10]
    assert rounding.round_moments((np.arange(101) < 13) * 1.0, 5) == pytest.approx((0.15, 0.1275))


def test_the_smallest_cell_is_given_only_for_a_few_scores():
    has_outcome = np.arange(300) < 7
    assert rounding.smallest_cell(np.arange(300) % 2, has_outcome) == 3
    assert rounding.smallest_cell(np.arange(300) // 75, has_outcome) is None
    assert rounding.smallest_cell(np.ones(300), np.zeros(300, bool)) == 300


def test_the_risk_grid_rises_in_small_steps():
    ratios = rounding.RISK_GRID[1:] / rounding.RISK_GRID[:-1]
    assert 1 < ratios.min() <= ratios.max() < 1.11
    assert rounding.RISK_GRID[[0, -1]].tolist() == [0.0001, 0.95]
