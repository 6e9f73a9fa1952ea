"""One model's predictions for some people, and the blurred ones from which figures may be shared."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from phenorisk.learning.examples import Examples
from phenorisk.learning.learner import Learner
from phenorisk.learning.predictors import Predictors, Training
from phenorisk.numerics.arrays import Booleans, Floats, Integers
from phenorisk.numerics.blurring import FEW_SCORES, blurred_people
from phenorisk.numerics.discrimination import Estimate, auroc_of, has_both, placements
from phenorisk.numerics.roc import Roc
from phenorisk.numerics.rounding import is_small, round_size
from phenorisk.numerics.weighting import Sampling
from phenorisk.schemas import Row, schema

AUROC_COLUMNS = schema(
    text="coarse_figures", count="n_people n_outcomes", number="auroc auroc_lower auroc_upper"
)
# With more scores than this, a two-digit AUROC alone fits many tables.
_VERY_FEW_SCORES = 3
_GRID = 2**28


@dataclass(frozen=True)
class Predicted:
    """`ranks` are the risks, or a score's points. The censored have no outcome and a weight of 0.

    One public rule, such as a guideline, may screen just a few more people than another.
    """

    risks: Floats
    ranks: Floats
    has_outcome: Booleans
    given_weights: Floats | None = None
    is_public_rule: bool = False
    persons: Integers | None = None
    # Once blurred: the AUROC to give in place of the ranks', and how far either may be from the exact one.
    given_auroc: float | None = None
    auroc_slack: float = 0
    lost_variance: float = 0

    @classmethod
    def by(cls, learner: Learner, X: Predictors, people: Examples | Training) -> Predicted:
        risks, scores = learner.risks(X), learner.scores(X)
        return cls.of(people, risks, risks if scores is None else scores)

    @classmethod
    def of(cls, people: Examples | Training, risks: Floats, ranks: Floats) -> Predicted:
        persons = people.persons if isinstance(people, Examples) else None
        return cls(risks, ranks, people.has_outcome, people.weights, persons=persons)

    def with_risks(self, risks: Floats) -> Predicted:
        return Predicted(risks, risks, self.has_outcome, self.weights, persons=self.persons)

    def take(self, rows: Any) -> Predicted:
        return replace(
            self,
            risks=self.risks[rows],
            ranks=self.ranks[rows],
            has_outcome=self.has_outcome[rows],
            given_weights=self.weights[rows],
            persons=self.sampling.take(rows).persons,
        )

    @cached_property
    def weights(self) -> Floats:
        """Scaled to sum to the people, on a binary grid so that no sum has a rounding error."""
        given = self.given_weights
        if given is None or not given.any():
            return np.full(len(self.risks), float(given is None))
        weights = np.rint(given / given.mean() * _GRID) / _GRID
        weights[weights.argmax()] += len(weights) - weights.sum()
        return np.asarray(weights)

    @property
    def sampling(self) -> Sampling:
        return Sampling(self.weights, self.persons)

    @cached_property
    def sizes(self) -> Row:
        return {
            "n_people": len(self.risks),
            "n_outcomes": int(self.has_outcome.sum()),
            "n_outcomes_weighted": float(self.weights[self.has_outcome].sum()),
        } | self.class_weights()

    def class_weights(self, rows: Any = ...) -> Row:
        of_cases, of_others = self.sampling.take(rows).class_weights(self.has_outcome[rows])
        return {"case_weight": of_cases, "non_case_weight": of_others}

    @property
    def has_both(self) -> bool:
        return has_both(self.has_outcome, self.weights)

    @cached_property
    def roc(self) -> Roc:
        return Roc.of(self.ranks, self.has_outcome, self.weights)

    @cached_property
    def placed(self) -> Floats:
        placed = placements(self.ranks, self.has_outcome, self.weights)
        if self.given_auroc is None:
            return placed
        return placed + (self.given_auroc - auroc_of(placed, self.has_outcome, self.sampling).value)

    @property
    def auroc(self) -> Estimate:
        area = auroc_of(self.placed, self.has_outcome, self.sampling)
        return area.widened(self.auroc_slack, self.lost_variance, 0)

    def blurred(self, min_cell: int) -> Predicted | None:
        """None if the exact figures give no small count."""
        if not self.has_both or len(np.unique(self.ranks[:1000])) > FEW_SCORES:
            return None
        levels, level = np.unique(self.ranks, return_inverse=True)
        cells = np.bincount((2 * level + self.has_outcome)[self.weights > 0])
        has_small_cell = is_small(cells, min_cell).any() or (self.is_public_rule and min_cell > 1)
        if not 1 < len(levels) <= FEW_SCORES or not has_small_cell:
            return None
        donors, weights = blurred_people(self.ranks, self.has_outcome, self.sampling, min_cell)
        sizes = round_size([self.has_outcome.sum(), (~self.has_outcome).sum()], min_cell)
        steps = np.round(self.sampling.class_weights(self.has_outcome)).clip(1)
        # Half a cell of each class may have left the far end of the placements.
        span = 1 - 1 / len(levels)
        lost = float(np.sum(min_cell / 2 * (span / sizes) ** 2))
        moved = replace(
            self.with_risks(self.risks[donors]),
            ranks=self.ranks[donors],
            given_weights=weights,
            lost_variance=lost,
        )
        if len(levels) > _VERY_FEW_SCORES and not self.is_public_rule:
            return replace(moved, given_auroc=round(self.auroc.value, 2), auroc_slack=0.005)
        return replace(moved, auroc_slack=min_cell / 4 * float(np.max(steps / sizes)))


def min_cell_of(settings: Any) -> int:
    return int(settings.select("min_cell_count").fetchall()[0][0])


def with_coarse(
    figures: Callable[[Predicted], list[Row]], predicted: Predicted, min_cell: int
) -> list[Row]:
    """The figures' rows, each with those to share in its place where it needs them."""
    rows, blurred = figures(predicted), predicted.blurred(min_cell)
    if blurred is None:
        return rows
    pairs = zip(rows, figures(blurred), strict=True)
    return [row | coarse_figures(coarse) for row, coarse in pairs]


def coarse_figures(row: Row) -> Row:
    return {"coarse_figures": json.dumps(row, default=float)}


def auroc_row(predicted: Predicted, min_cell: int) -> Row:
    """The group's size, and its AUROC with the interval if there can be one."""

    def figures(own: Predicted) -> list[Row]:
        area = own.auroc
        return [{"auroc": area.value, "auroc_lower": area.lower, "auroc_upper": area.upper}]

    rows = with_coarse(figures, predicted, min_cell) if predicted.has_both else [{}]
    return predicted.sizes | rows[0]
