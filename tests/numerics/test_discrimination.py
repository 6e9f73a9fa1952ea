import numpy as np
import pytest
from phenorisk.numerics.discrimination import Estimate, auroc
from sklearn.metrics import roc_auc_score


@pytest.mark.parametrize("n_levels", [2, 7, 10**9])
@pytest.mark.parametrize("seed", range(5))
def test_auroc_and_interval_match_scikit_learn_and_every_pair(seed, n_levels):
    random = np.random.default_rng(seed)
    scores = random.integers(0, n_levels, 300) / n_levels
    has_outcome = random.random(300) < 0.1 + 0.4 * scores
    wins = (np.sign(scores[has_outcome, None] - scores[~has_outcome]) + 1) / 2
    variance = sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))

    found = auroc(scores, has_outcome)

    assert found.value == pytest.approx(roc_auc_score(has_outcome, scores), abs=1e-12)
    assert found.upper - found.value == pytest.approx(1.959964 * variance**0.5)
    assert found.value - found.lower == pytest.approx(1.959964 * variance**0.5)


def test_constant_scores_give_a_half():
    assert auroc(np.ones(6), np.arange(6) < 2) == Estimate(0.5, 0.5, 0.5)


def test_one_case_gives_no_interval_and_none_gives_no_auroc():
    scores = np.arange(5.0)
    assert auroc(scores, scores == 3) == Estimate(0.75)
    assert auroc(scores, scores < 0) is None
    assert auroc(scores, scores >= 0) is None
