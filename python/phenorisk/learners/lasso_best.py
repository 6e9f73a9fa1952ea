"""The LASSO on many numbers: mean imputation, missing indicators, a level for missing, and z-scores."""

from dataclasses import asdict, dataclass

import numpy as np

from phenorisk.learning.dense_learner import DenseLearner
from phenorisk.learning.learner import intercept_term
from phenorisk.learning.predictors import Feature, Training
from phenorisk.learning.unusual_patterns import is_seldom
from phenorisk.numerics.arrays import Booleans, Floats, Outcomes
from phenorisk.numerics.dense_matrix import DenseMatrix
from phenorisk.numerics.lasso import LinearFit, fit_lasso
from phenorisk.numerics.lasso_search import PenaltySearch, search_penalty
from phenorisk.numerics.rounding import in_people, is_small, round_digits, round_moments, round_size
from phenorisk.schemas import Row

_PATH_RATIO = 0.85
_LOWEST_PENALTY = 1.0
_DIGITS = 3
_COPY_CORRELATION = 0.999


@dataclass(frozen=True)
class Term:
    """A feature's `value`, or whether it is `missing`, or whether it has a `level`."""

    column: int
    form: str
    level: int = 0
    mean: float = 0
    sd: float = 1

    def of(self, values: Floats) -> Floats:
        own = values[:, self.column]
        if self.form != "value":
            own = np.isnan(own) if self.form == "missing" else own == self.level
        return np.nan_to_num((own - self.mean) / self.sd, copy=False)

    def described(self, features: list[Feature]) -> Row:
        feature = features[self.column]
        label = feature.levels[self.level] if self.form == "level" else self.form
        return {"predictor_id": feature.feature_id, "term": label, "sd": self.sd}


class Estimator(DenseLearner):
    def tuned(self, training: Training) -> tuple[list[Term], Floats, PenaltySearch]:
        """The terms, their values in the tuning sample, and the cross-validated penalty."""

        def tune() -> tuple[list[Term], Floats, PenaltySearch]:
            sample = self.tuning_sample(training)
            terms = learn_terms(
                training, self.settings["min_predictor_people"], self.settings["min_cell_count"]
            )
            terms, matrix = _without_copies(terms, _design(terms, sample))
            return terms, matrix, search_penalty(sample.in_folds(matrix), self.mapper)

        return training.predictors.once("penalty", tune)

    def learn_dense(self, training: Training) -> Row:
        terms, matrix, search = self.tuned(training)
        path, order = _path(DenseMatrix(matrix), self.tuning_sample(training).outcomes)
        self.path_ = [
            terms[each].described(training.features)
            | {
                "penalty": penalty,
                "entry_order": rank,
                "coefficient": round_digits(coefficients[each], _DIGITS),
            }
            for penalty, coefficients in path
            for rank, each in enumerate(order, 1)
            if coefficients[each]
        ]
        return refit(terms, training, search.penalty, search.fit)

    @property
    def _weighted(self) -> list[tuple[Term, float]]:
        terms = (Term(**each) for each in self.state_["terms"])
        return list(zip(terms, self.state_["coefficients"], strict=True))

    @property
    def columns(self) -> list[int]:
        return sorted({term.column for term, _ in self._weighted})

    def terms(self) -> list[Row]:
        centring = sum(weight * term.mean / term.sd for term, weight in self._weighted)
        return [
            self.term_of(term.column) | term.described(self.features) | {"coefficient": coefficient}
            for term, coefficient in self._weighted
        ] + [intercept_term(self.state_["intercept"] - centring)]

    def log_odds(self, values: Floats) -> Floats:
        total = np.full(len(values), float(self.state_["intercept"]))
        for term, coefficient in self._weighted:
            total += coefficient * term.of(values)
        return total

    def parts(self, values: Floats) -> tuple[float, Floats]:
        parts = np.zeros(values.shape, order="F")
        for term, coefficient in self._weighted:
            parts[:, term.column] += coefficient * term.of(values)
        return self.state_["intercept"], parts


def learn_terms(training: Training, min_people: int, min_cell: int) -> list[Term]:
    """An indicator with a small count has no term, as its coefficient would tell that count."""

    def is_safe(holders: Booleans) -> bool:
        n_cases = np.count_nonzero(holders & training.has_outcome)
        counts = np.array([n_cases, np.count_nonzero(holders) - n_cases])
        return not is_small(counts, min_cell).any()

    people = in_people(training.weights)

    def share_of(holders: Booleans) -> float:
        return float(round_size(people @ holders, min_cell) / round_size(people.sum(), min_cell))

    terms = []
    for column, feature in enumerate(training.features):
        own = training.values[:, column]
        is_missing = np.isnan(own)
        if feature.kind == "number" or (
            feature.kind == "flag" and is_safe(own == 0) and is_safe(own == 1)
        ):
            is_known = ~is_missing
            mean, variance = round_moments(own[is_known], min_cell, people[is_known])
            terms.append(Term(column, "value", 0, mean, (variance * share_of(is_known)) ** 0.5))
        levels = [("level", level, own == level) for level in range(len(feature.levels))]
        # The commonest level is the reference.
        levels = sorted(levels, key=lambda each: -np.count_nonzero(each[2]))[1:]
        if not is_seldom(int(is_missing.sum()), len(own), min_cell):
            levels.append(("missing", 0, is_missing))
        for form, level, holders in levels:
            count = np.count_nonzero(holders)
            if (
                min(count, len(own) - count) >= min_people
                and is_safe(holders)
                and is_safe(~holders)
                and (mean := share_of(holders)) < 1  # By weight, the rest may round to none.
            ):
                terms.append(Term(column, form, level, mean, (mean * (1 - mean)) ** 0.5))
    return terms


def _design(terms: list[Term], training: Training) -> Floats:
    matrix = np.empty((len(training), len(terms)))
    for at in range(0, len(training), 8192):
        block = training.values[at : at + 8192]
        matrix[at : at + 8192] = (
            np.array([term.of(block) for term in terms]).reshape(len(terms), len(block)).T
        )
    return matrix


def _without_copies(terms: list[Term], matrix: Floats) -> tuple[list[Term], Floats]:
    """Clipping and rounding leave a copy not quite equal, and the LASSO then never settles on one."""
    numbers = np.array([at for at, term in enumerate(terms) if term.form == "value"], int)
    centred = matrix[:, numbers]
    centred -= centred.mean(axis=0)
    products = centred.T @ centred
    is_alike = products**2 > _COPY_CORRELATION**2 * np.outer(*[products.diagonal()] * 2)
    copies = numbers[np.tril(is_alike, -1).any(axis=1)]
    kept = [term for at, term in enumerate(terms) if at not in copies]
    return kept, np.delete(matrix, copies, axis=1) if len(copies) else matrix


def refit(terms: list[Term], training: Training, penalty: float, start: LinearFit | None) -> Row:
    thin = training.thinned()
    fit = fit_lasso(DenseMatrix(_design(terms, thin)), thin.outcomes, penalty, start, 1e-3)
    used = np.flatnonzero(fit.coefficients)
    return {
        "intercept": round_digits(fit.intercept, _DIGITS),
        "terms": [asdict(terms[each]) for each in used],
        "coefficients": [round_digits(each, _DIGITS) for each in fit.coefficients[used]],
    }


def _path(matrix: DenseMatrix, outcomes: Outcomes) -> tuple[list[tuple[float, Floats]], list[int]]:
    """Coefficients by falling penalty, and the terms in their order of entry."""
    residuals = outcomes.cases - outcomes.people * (outcomes.cases.sum() / outcomes.people.sum())
    lowest = _LOWEST_PENALTY * outcomes.people.mean()
    penalty = round_digits(np.abs(matrix.column_sums(residuals)).max(initial=0), 2)
    fit, path = None, []
    order: dict[int, None] = {}
    while (penalty := round_digits(penalty * _PATH_RATIO, _DIGITS)) >= lowest:
        fit = fit_lasso(matrix, outcomes, penalty, fit, 1e-2)
        path.append((penalty, fit.coefficients))
        by_size = np.argsort(-np.abs(fit.coefficients), kind="stable")
        order |= dict.fromkeys(by_size[: np.count_nonzero(fit.coefficients)].tolist())
    return path, list(order)
