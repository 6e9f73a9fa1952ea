"""Fitting the screening models: on the training set to be judged, and on all labels to be used."""

import json
import time
from dataclasses import replace

import duckdb
import numpy as np
import pyarrow as pa
from scipy.special import expit, logit

from phenorisk.engines.cores import thread_pool
from phenorisk.engines.work import DATABASE, per_group
from phenorisk.evaluation.revealing import best_fixed_order
from phenorisk.evaluation.single_factors import learn_factors
from phenorisk.learners.joint_bayes import fit_joint
from phenorisk.learners.lasso_best import describe, fit_lassos
from phenorisk.learning.fitting import Row
from phenorisk.learning.reuse import by_key, fit_key
from phenorisk.numerics.arrays import Booleans, Floats, Folds, Mapper
from phenorisk.numerics.boosting import search_boosting
from phenorisk.numerics.discrimination import column_aurocs
from phenorisk.numerics.lasso import NotConverged
from phenorisk.numerics.naive_bayes import (
    calibrating_scale,
    held_out_evidence,
    learn_evidence,
    select_backward,
)
from phenorisk.numerics.rounding import reached_by, round_down
from phenorisk.schemas import rows_of, schema
from phenorisk.screening.models import BayesModel, BoostedModel, ScreeningModels, one_hot
from phenorisk.screening.patients import Feature, Patients, ScreeningTables
from phenorisk.training.people import Relation

# No real predictor of undiagnosed diabetes comes near this; a copy of the label does.
_GIVEAWAY_AUROC = 0.99
_THRESHOLD_CASES = 10_000
FITS = schema(
    text="database_id stage status models factors fixed_order fit_key",
    lasso_path=rows_of(
        text="feature_id term", number="sd penalty coefficient", count="entry_order"
    ),
    inputs=rows_of(text="model_id feature_id term", number="sd coefficient"),
    left_out=rows_of(text="feature_id reason"),
)


@per_group(DATABASE, FITS)
def fit_screening(
    session: duckdb.DuckDBPyConnection,
    jobs: Relation,
    tables: ScreeningTables,
    last_fits: Relation | None,
) -> pa.Table:
    kept = by_key(last_fits, "* exclude (fit_key, database_id)")
    fits = []
    with thread_pool(session) as pool:
        for job in jobs.order("database_id, stage").to_arrow_table().to_pylist():
            started = time.perf_counter()
            if job["status"] == "ok":
                job |= _fit_or_keep(job, tables, kept, pool.map)
            outcome = f"{job['status']}, {time.perf_counter() - started:.1f} s"
            if job.get("fit_key") in kept:
                outcome = "unchanged, so not fitted again"
            print(f"{job['database_id']} screening, {job['stage']}: {outcome}", flush=True)
            fits.append(job)
    return pa.Table.from_pylist(fits, FITS)


def _fit_or_keep(job: Row, tables: ScreeningTables, kept: dict[str, Row], mapper: Mapper) -> Row:
    condition = "not is_test" if job["stage"] == "train" else "has_diabetes is not null"
    patients = tables.load(job["database_id"], condition)
    key = fit_key((job, patients.features), patients.values, patients.has_outcome, patients.folds)
    try:
        return kept.get(key) or fit_patients(patients, job, mapper) | {"fit_key": key}
    except NotConverged:
        return {"status": "the LASSO did not converge"}


def fit_patients(patients: Patients, settings: Row, mapper: Mapper = map) -> Row:
    """Clips their extreme values first. Only the thresholds go by the cases as they were."""
    min_cell = settings["min_cell_count"]
    cases = patients.take(np.flatnonzero(patients.has_outcome)[:_THRESHOLD_CASES])
    patients.clip_extremes(min_cell)
    usable, left_out = _usable_features(patients, settings["min_predictor_people"])
    if not usable:
        return {"status": "no feature can be used", "left_out": left_out}
    patients = patients.with_features(usable)
    models, path = _fit_models(patients, cases.with_features(usable), settings, mapper)
    inputs = [
        describe(term, patients) | {"model_id": model_id, "coefficient": coefficient}
        for model_id, model in (
            ("lasso_best", models.lasso_best),
            ("lasso_sparse", models.lasso_sparse),
        )
        for term, coefficient in zip(model.terms, model.coefficients, strict=True)
    ] + [
        {"model_id": model_id, "feature_id": usable[column].feature_id}
        for model_id in ("naive_bayes_all", "naive_bayes_selected", "gbm", "joint_bayes")
        for column in models[model_id].columns
    ]
    fit = {"models": models.to_json(), "lasso_path": path, "inputs": inputs, "left_out": left_out}
    if settings["stage"] == "train":
        fit["factors"] = json.dumps(
            learn_factors(patients, settings["screening_sensitivity"], min_cell)
        )
        fit["fixed_order"] = json.dumps(best_fixed_order(models.joint_bayes, patients))
    return fit


def _usable_features(patients: Patients, min_people: int) -> tuple[list[Feature], list[Row]]:
    usable, left_out = [], []
    for own, feature in zip(patients.values.T, patients.features, strict=True):
        is_known = ~np.isnan(own)
        known, outcomes = own[is_known][:200_000], patients.has_outcome[is_known][:200_000]
        levels, counts = np.unique(known, return_counts=True)
        if feature.kind == "category":
            common = [feature.levels[int(each)] for each in levels[counts >= min_people]]
            feature = replace(feature, levels=common)
        if (
            len(known) - counts.max(initial=0) < min_people
            or len(known) < 2 * min_people
            or (feature.levels == [] and feature.kind == "category")
        ):
            left_out.append(
                {
                    "feature_id": feature.feature_id,
                    "reason": "too few people have it, or differ in it",
                }
            )
        elif _gives_label_away(
            known, outcomes, feature.kind, len(levels)
        ) or _presence_gives_label_away(is_known, patients.has_outcome):
            left_out.append(
                {"feature_id": feature.feature_id, "reason": "it all but equals the label"}
            )
        else:
            usable.append(feature)
    return usable, left_out


def _presence_gives_label_away(is_known: Booleans, has_outcome: Booleans) -> bool:
    """Such as an age at diagnosis, which only cases have."""
    in_cases, in_others = is_known[has_outcome].mean(), is_known[~has_outcome].mean()
    return bool(
        (1 + abs(in_cases - in_others)) / 2 >= _GIVEAWAY_AUROC
        or (in_others == 0 and in_cases > 0.2)
    )


def _gives_label_away(known: Floats, has_outcome: Booleans, kind: str, n_levels: int) -> bool:
    if min(has_outcome.sum(), (~has_outcome).sum()) < 10:
        return False
    if kind == "category":
        _, level = np.unique(known, return_inverse=True)
        known = (np.bincount(level, has_outcome, n_levels) / np.bincount(level))[level]
    area = column_aurocs(known[has_outcome, None], known[~has_outcome, None])[0]
    return bool(max(area, 1 - area) >= _GIVEAWAY_AUROC)


def _fit_models(
    patients: Patients, cases: Patients, settings: Row, mapper: Mapper
) -> tuple[ScreeningModels, list[Row]]:
    """Selection and tuning use a sample if there are many people; the final fits use every case."""
    sample = patients.head(
        max(settings["screening_tuning_people"], _head_with_cases(patients, 500))
    )
    base = float(logit(patients.has_outcome.mean()))
    min_cell = settings["min_cell_count"]
    n_levels = [each.n_levels for each in patients.features]
    evidence = list(
        mapper(
            lambda own, levels: learn_evidence(own, patients.has_outcome, levels, min_cell),
            patients.values.T,
            n_levels,
        )
    )
    held_out = held_out_evidence(
        sample.values, sample.has_outcome, n_levels, sample.folds, min_cell
    )

    def bayes(columns: list[int]) -> BayesModel:
        scale = calibrating_scale(base, held_out[:, columns].sum(axis=1), sample.has_outcome)
        return BayesModel(base, scale, columns, [evidence[each] for each in columns])

    # Boosting takes as long as the rest together.
    (gbm, held_out_cases), ((best, sparse, path), selected, joint) = mapper(
        lambda job: job(),
        [
            lambda: _fit_gbm(patients, sample, min_cell),
            lambda: (
                fit_lassos(patients, sample, settings),
                select_backward(held_out, sample.has_outcome),
                fit_joint(patients, base, min_cell),
            ),
        ],
    )
    models = ScreeningModels(
        patients.features,
        bayes(list(range(len(n_levels)))),
        bayes(selected),
        best,
        sparse,
        gbm,
        joint,
        {},
    )
    # Boosting fits its own cases too well for their risks to set a threshold.
    risks = models.risks(cases.values) | {"gbm": expit(held_out_cases)}
    for model_id, of_cases in risks.items():
        learned = round_down(reached_by(of_cases, settings["screening_sensitivity"]), 2)
        models.thresholds[model_id] = settings["screening_risk_threshold"] or learned
    return models, path


def _head_with_cases(patients: Patients, n_cases: int) -> int:
    return int(np.flatnonzero(patients.has_outcome)[:n_cases][-1]) + 1


def _fit_gbm(patients: Patients, sample: Patients, min_cell: int) -> tuple[BoostedModel, Floats]:
    n_levels = [len(each.levels) for each in patients.features]
    tuning = Folds(one_hot(sample.values, n_levels), sample.has_outcome, sample.folds)
    thin, outcomes = patients.thinned()
    whole = (one_hot(thin.values, n_levels), outcomes)
    search = search_boosting(
        tuning, depths=(2, 3), rates=(0.1, 0.05), refit_on=whole, min_cell=min_cell
    )
    sources = np.repeat(np.arange(len(n_levels)), np.maximum(n_levels, 1))
    columns = np.unique(sources[search.gain_shares > 0]).tolist()
    return BoostedModel(
        search.booster.save_raw("json").decode(), n_levels, columns
    ), search.case_log_odds
