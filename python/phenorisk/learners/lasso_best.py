"""The screening LASSO: mean imputation, missing indicators, a level for missing, and z-scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from phenorisk.numerics.arrays import Booleans, Floats, Folds, Outcomes
from phenorisk.numerics.dense_matrix import DenseMatrix
from phenorisk.numerics.lasso import LinearFit, fit_lasso
from phenorisk.numerics.lasso_search import PenaltySearch, search_penalty
from phenorisk.numerics.rounding import is_small, round_digits, round_moments, round_size
from phenorisk.screening.patients import Patients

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
        raw = (
            own
            if self.form == "value"
            else np.isnan(own)
            if self.form == "missing"
            else own == self.level
        )
        return np.nan_to_num((raw - self.mean) / self.sd, copy=False)


@dataclass(frozen=True)
class LassoModel:
    intercept: float
    terms: list[Term]
    coefficients: list[float]

    @property
    def columns(self) -> list[int]:
        return sorted({term.column for term in self.terms})

    def log_odds(self, values: Floats) -> Floats:
        total = np.full(len(values), self.intercept)
        for term, coefficient in zip(self.terms, self.coefficients, strict=True):
            total += coefficient * term.of(values)
        return total


def learn_terms(patients: Patients, min_people: int, min_cell: int) -> list[Term]:
    """An indicator with a small count has no term, as its coefficient would tell that count."""

    def is_safe(holders: Booleans) -> bool:
        n_cases = np.count_nonzero(holders & patients.has_outcome)
        counts = np.array([n_cases, np.count_nonzero(holders) - n_cases])
        return not is_small(counts, min_cell).any()

    terms = []
    for column, feature in enumerate(patients.features):
        own = patients.values[:, column]
        is_missing = np.isnan(own)
        if feature.kind == "number" or (
            feature.kind == "flag" and is_safe(own == 0) and is_safe(own == 1)
        ):
            known = own[~is_missing]
            mean, variance = round_moments(known, min_cell)
            share = round_size(len(known), min_cell) / round_size(len(own), min_cell)
            terms.append(Term(column, "value", 0, mean, float(np.sqrt(variance * share))))
        levels = [("level", level, own == level) for level in range(len(feature.levels))]
        # The commonest level is the reference.
        levels = sorted(levels, key=lambda each: -np.count_nonzero(each[2]))[1:]
        for form, level, holders in [*levels, ("missing", 0, is_missing)]:
            count = np.count_nonzero(holders)
            if (
                min(count, len(own) - count) >= min_people
                and is_safe(holders)
                and is_safe(~holders)
            ):
                mean = float(round_size(count, min_cell) / round_size(len(own), min_cell))
                terms.append(Term(column, form, level, mean, (mean * (1 - mean)) ** 0.5))
    return terms


def _design(terms: list[Term], patients: Patients) -> Floats:
    matrix = np.empty((len(patients), len(terms)))
    for at in range(0, len(patients), 8192):
        block = patients.values[at : at + 8192]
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


def _outcomes(patients: Patients) -> Outcomes:
    return Outcomes(patients.has_outcome.astype(float), np.ones(len(patients)))


def _refit(
    terms: list[Term], patients: Patients, penalty: float, start: LinearFit | None
) -> LassoModel:
    thin, outcomes = patients.thinned()
    fit = fit_lasso(DenseMatrix(_design(terms, thin)), outcomes, penalty, start, 1e-3)
    used = np.flatnonzero(fit.coefficients)
    return LassoModel(
        round_digits(fit.intercept, _DIGITS),
        [terms[each] for each in used],
        [round_digits(each, _DIGITS) for each in fit.coefficients[used]],
    )


def fit_lassos(
    patients: Patients, sample: Patients, settings: dict[str, Any]
) -> tuple[LassoModel, LassoModel, list[dict[str, Any]]]:
    """The cross-validated best model; a refit on its strongest features; and the path."""
    terms = learn_terms(patients, settings["min_predictor_people"], settings["min_cell_count"])
    terms, matrix = _without_copies(terms, _design(terms, sample))
    search = search_penalty(Folds(matrix, sample.has_outcome, sample.folds))
    path, order = _path(DenseMatrix(matrix), _outcomes(sample))
    kept = _eliminate(terms, matrix, sample, search, settings["screening_sparse_features"])
    best = _refit(terms, patients, search.penalty, search.fit)
    sparse = _refit([terms[each] for each in kept], patients, search.penalty, None)
    rows = [
        describe(terms[each], patients)
        | {
            "penalty": penalty,
            "entry_order": rank,
            "coefficient": round_digits(coefficients[each], _DIGITS),
        }
        for penalty, coefficients in path
        for rank, each in enumerate(order, 1)
        if coefficients[each]
    ]
    return best, sparse, rows


def _eliminate(
    terms: list[Term], matrix: Floats, sample: Patients, search: PenaltySearch, n_features: int
) -> list[int]:
    """The terms left once the weakest features are dropped, a few at a time, with a refit after each.

    The first features to enter the path are a worse choice, as many of them say the same thing.
    """
    columns = np.array([term.column for term in terms], int)
    kept, fit = np.arange(len(terms)), search.fit
    while True:
        strengths = np.bincount(columns[kept], fit.coefficients**2)
        used = np.argsort(-strengths, kind="stable")[: np.count_nonzero(strengths)]
        if len(used) <= n_features:
            return list(map(int, kept[np.isin(columns[kept], used)]))
        stays = np.isin(columns[kept], used[: max(n_features, len(used) * 9 // 10)])
        kept, start = kept[stays], LinearFit(fit.intercept, fit.coefficients[stays])
        fit = fit_lasso(
            DenseMatrix(matrix[:, kept]), _outcomes(sample), search.penalty, start, 1e-2
        )


def _path(matrix: DenseMatrix, outcomes: Outcomes) -> tuple[list[tuple[float, Floats]], list[int]]:
    """Coefficients by falling penalty, and the terms in their order of entry."""
    residuals = outcomes.cases - outcomes.cases.mean()
    penalty = round_digits(np.abs(matrix.column_sums(residuals)).max(initial=0), 2)
    fit, path = None, []
    order: dict[int, None] = {}
    while (penalty := round_digits(penalty * _PATH_RATIO, _DIGITS)) >= _LOWEST_PENALTY:
        fit = fit_lasso(matrix, outcomes, penalty, fit, 1e-2)
        path.append((penalty, fit.coefficients))
        by_size = np.argsort(-np.abs(fit.coefficients), kind="stable")
        order |= dict.fromkeys(by_size[: np.count_nonzero(fit.coefficients)].tolist())
    return path, list(order)


def describe(term: Term, patients: Patients) -> dict[str, Any]:
    feature = patients.features[term.column]
    label = feature.levels[term.level] if term.form == "level" else term.form
    return {"feature_id": feature.feature_id, "term": label, "sd": term.sd}
