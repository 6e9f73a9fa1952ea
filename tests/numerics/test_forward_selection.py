import numpy as np
from phenorisk.numerics.forward_selection import Regression, select_forward
from scipy import sparse
from scipy.special import expit


def regression(dense, has_outcome, n_forced=0):
    return Regression(sparse.csr_array(dense.astype(np.int8)), has_outcome, n_forced)


def test_each_step_takes_what_least_squares_would():
    random = np.random.default_rng(0)
    dense = random.random((20_000, 9)) < expit(random.normal(size=(20_000, 1)))
    has_outcome = random.random(20_000) < expit(dense @ np.linspace(0.2, 1.4, 9) - 4)

    def unexplained(columns):
        return np.linalg.lstsq(np.column_stack([np.ones(20_000), dense[:, columns]]), has_outcome)[
            1
        ][0]

    taken = [0]
    for _ in range(5):
        taken.append(
            min(set(range(9)) - set(taken), key=lambda column: unexplained([*taken, column]))
        )

    chosen = select_forward([[regression(dense, has_outcome, n_forced=1)]], range(8), 5)
    assert [candidate + 1 for candidate, _ in chosen] == taken[1:]


def test_a_shared_predictor_comes_first_and_its_copy_adds_nothing():
    random = np.random.default_rng(1)
    dense = random.random((20_000, 5)) < 0.3
    dense[:, 4] = dense[:, 2]
    outcomes = [
        [regression(dense, random.random(20_000) < expit(effect * dense[:, own] + dense[:, 2] - 3))]
        for own, effect in ((0, 1.1), (1, 0.7))
    ]
    assert [candidate for candidate, _ in select_forward(outcomes, range(5), 3)] == [2, 0, 1]
