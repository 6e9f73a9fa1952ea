"""Risks for people who lack values that the training people had.

A learner takes a gap to mean what it meant in training. In a pattern that training did not have, a
gap means nothing. It is filled with a value that gives no evidence, and the more that is filled,
the more the risk is the joint model's, which needs no filling.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import log_expit, logsumexp

from phenorisk.learning.joint_model import JointModel, fit_joint_model
from phenorisk.learning.predictors import Training
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.rounding import round_count, round_digits, round_size
from phenorisk.schemas import Row

_UNUSUAL_SHARE = 0.01
_ENOUGH_GAPS = 100
# A gap's surprise is minus the log of the share of training people who have it.
_USUALLY_KNOWN, _NEARLY_ALWAYS_KNOWN = -np.log([0.5, 0.1])
_PEOPLE_FOR_LIMIT = 30_000
_DIGITS = 3


def is_seldom(n_gaps: Floats | int, n_people: int, min_cell: int) -> Booleans:
    """Whether too few training people lack a value for its absence to mean anything."""
    return np.asarray(round_count(n_gaps, min_cell) < min(_ENOUGH_GAPS, _UNUSUAL_SHARE * n_people))


def learn_patterns(training: Training, columns: list[int], min_cell: int) -> Row:
    """A pattern is unusual if its gaps' `surprises` sum to over `limit`. Only `columns` count."""
    n_gaps = np.array([np.isnan(training.values[:, each]).sum() for each in columns])
    seldom = is_seldom(n_gaps, len(training), min_cell)
    shares = round_size(n_gaps, min_cell) / round_size(len(training), min_cell)
    surprises = np.where(seldom, 0, -np.log(shares)).round(2)
    totals = np.isnan(training.values[:_PEOPLE_FOR_LIMIT, columns]) @ surprises
    limit = np.floor(max(np.quantile(totals, 1 - _UNUSUAL_SHARE), surprises.max())) + 1
    joint = fit_joint_model(training, min_cell)
    # A triangular root is half the size, and can be rounded without harm.
    root = np.linalg.cholesky(joint.gaussian.covariance[np.ix_(columns, columns)])
    return {
        "columns": columns,
        "surprises": np.where(seldom, limit + _NEARLY_ALWAYS_KNOWN, surprises).round(2),
        "limit": limit,
        "base_log_odds": joint.base_log_odds,
        "scale": joint.scale,
        **{
            name: [getattr(joint, name)[each] for each in columns]
            for name in ("knots", "scores", "is_flag")
        },
        "means": _rounded(joint.gaussian.means[columns]),
        "shifts": _rounded(joint.gaussian.shifts[columns]),
        "root": [_rounded(row[: at + 1]) for at, row in enumerate(root)],
    }


def _rounded(numbers: Floats) -> list[float]:
    return [round_digits(each, _DIGITS) for each in numbers]


class Patterns:
    def __init__(self, state: Row) -> None:
        self._columns, self._limit = state["columns"], state["limit"]
        self._surprises = np.array(state["surprises"])
        root = np.zeros((len(self._columns),) * 2)
        root[np.tril_indices_from(root)] = np.concatenate(state["root"])
        gaussian = {"means": state["means"], "shifts": state["shifts"], "covariance": root @ root.T}
        self._joint = JointModel.of(state | {"gaussian": gaussian})

    def meaningless(self, is_absent: Booleans, values: Floats) -> Booleans:
        """The gaps that say nothing. `is_absent` marks the features that the database lacks."""
        is_absent = is_absent[self._columns]
        gaps = np.isnan(values[:, self._columns]) & ~is_absent
        is_unusual = (gaps @ self._surprises).round(2) > self._limit
        found = np.zeros(values.shape, bool)
        found[:, self._columns] = is_absent | (
            gaps & is_unusual[:, None] & (self._surprises > _USUALLY_KNOWN)
        )
        return found

    def log_odds(
        self, own: Callable[[Floats], Floats], is_absent: Booleans, values: Floats
    ) -> Floats:
        """The learner's `own`, but for people with a meaningless gap."""
        gaps = self.meaningless(is_absent, values)[:, self._columns]
        rows = gaps.any(axis=1)
        if not rows.any():
            return own(values)
        result = np.empty(len(values))
        if not rows.all():
            result[~rows] = own(values[~rows])
        values, gaps, joint = values[rows], gaps[rows], self._joint
        state = joint.gaussian.condition(joint.transform(values[:, self._columns]))
        filled, evidence = joint.neutral(state, gaps)

        def with_filled(cells: Booleans) -> Floats:
            whole = values.copy()
            whole[:, self._columns] = np.where(cells, filled, values[:, self._columns])
            return np.asarray(own(whole) - (evidence * cells).sum(axis=1))

        learned = with_filled(gaps)
        # Where training often had a gap, being known is evidence too, so both cases are averaged.
        if (common := gaps & (self._surprises < _NEARLY_ALWAYS_KNOWN)).any():
            chance = common @ np.exp(-self._surprises) / np.maximum(common.sum(axis=1), 1)
            both, chances = np.array([learned, with_filled(gaps & ~common)]), [1 - chance, chance]
            cases, others = (logsumexp(log_expit(sign * both), 0, chances) for sign in (1, -1))
            learned = cases - others
        expected = (self._surprises > _USUALLY_KNOWN) | is_absent[self._columns]
        trust = (1 - gaps.sum(axis=1) / expected.sum()) ** 2
        result[rows] = trust * learned + (1 - trust) * joint.log_odds_of(state)
        return result
