"""What every model file that a build wrote satisfies. In version 1 nothing else shows damage."""

import json
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from phenorisk.errors import InputError
from phenorisk.model_files.format import SCREENING_SEEDS
from phenorisk.schemas import Row

_COHORT_SEEDS = ("cohort_definitions", "cohort_rules", "cohort_concept_sets")
_SCORE_SEEDS = ("score_components", "score_criteria", "score_concept_sets")
# Every release has saved at least these.
_SETTINGS = """
    prior_observation_days prior_outcome_days min_days_at_risk sample_size random_seed test_fraction
    n_folds min_outcomes min_predictor_people phenotype_lookback_days is_applying_saved_models
    score_date auroc_margin learning_curve_steps sweep_min_cases sweep_smd_threshold
    sweep_commonest_ingredients review_top_codes use_reviewed_phenotypes acute_phenotype_days
    drug_phenotype_gap_days learn_top_codes curve_tolerance screening_entry_cohort_id
    screening_diagnosis_cohort_id screening_min_age screening_max_age screening_horizon_days
    screening_min_follow_up_days screening_max_visit_gap_days screening_abnormal_results
    screening_sensitivity screening_risk_threshold screening_sparse_features
    screening_tuning_people min_cell_count curve_sizes predictor_set
"""


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class _File(_Part):
    format_version: Literal[1, 2]
    phenorisk_version: str
    run_id: str
    database_id: str
    task_id: str
    design_id: str
    is_synthetic: bool
    data_fingerprint: str
    settings: Row
    model: Row
    seeds: dict[str, list[dict[str, bool | int | float | str]]]


class _Task(_Part):
    task_id: str
    target_id: int
    outcome_id: int
    target_source: Literal["seeds", "database"]
    outcome_source: Literal["seeds", "database"]
    risk_start_day: int
    risk_end_day: int
    prior_observation_days: int
    prior_outcome_days: int
    min_days_at_risk: int
    score_ids: str = ""


class _Predictor(_Part):
    predictor_id: Annotated[str, Field(pattern=r"^(age|points|sex:.+|(age|phenotype|code):-?\d+)$")]
    predictor_name: str | None
    coefficient: float | None
    gain_share: float | None


class _StudyModel(_Part):
    algorithm: Literal["lasso", "points", "xgboost"]
    predictor_kind: str
    intercept: float | None
    predictors: list[_Predictor]
    booster: Row | None


class _Tree(_Part):
    left_children: list[int]
    right_children: list[int]
    split_indices: list[int]
    split_conditions: list[float]


class _Feature(_Part):
    feature_id: str
    feature_name: str
    kind: Literal["number", "flag", "category"]
    levels: list[str]
    cost: float


class _Evidence(_Part):
    by_level: list[float]
    quadratic: list[float]


class _Bayes(_Part):
    base_log_odds: float
    scale: float
    columns: list[int]
    evidence: list[_Evidence]


class _Term(_Part):
    column: int
    form: Literal["value", "missing", "level"]
    level: int
    mean: float
    sd: Annotated[float, Field(gt=0)]


class _Lasso(_Part):
    intercept: float
    terms: list[_Term]
    coefficients: list[float]


class _Boosted(_Part):
    booster: str
    n_levels: list[int]
    columns: list[int]


class _Gaussian(_Part):
    means: list[float]
    shifts: list[float]
    covariance: list[list[float]]


class _Joint(_Part):
    base_log_odds: float
    scale: float
    knots: list[list[float]]
    scores: list[list[float]]
    is_flag: list[bool]
    gaussian: _Gaussian


class _Screening(_Part):
    features: list[_Feature]
    naive_bayes_all: _Bayes
    naive_bayes_selected: _Bayes
    lasso_best: _Lasso
    lasso_sparse: _Lasso
    gbm: _Boosted
    joint_bayes: _Joint
    thresholds: dict[str, float]


def check_structure(document: Row) -> None:
    try:
        file = _File.model_validate(document)
        _needs(_SETTINGS.split(), file.settings, "the setting")
        _needs(_COHORT_SEEDS, file.seeds, "the seed")
        if file.format_version > 1:
            return  # Its checksum shows damage, and its learner may be any.
        if file.model["algorithm"] == "screening":
            _check_screening(file, _Screening.model_validate(file.model["models"]))
        else:
            _check_study(file, _StudyModel.model_validate(file.model))
    except ValidationError as error:
        first = error.errors()[0]
        _holds(False, f"{'.'.join(map(str, first['loc']))}: {first['msg'].lower()}")


def _holds(condition: object, fault: str) -> None:
    if not condition:
        raise InputError(f"not a whole model file ({fault}); get a fresh copy")


def _needs(wanted: Iterable[Any], present: Iterable[Any], what: str) -> None:
    for each in sorted(set(wanted) - set(present), key=str):
        _holds(False, f"it lacks {what} {each}")


def _match(one: set[Any], what: str, other: set[Any], other_what: str) -> None:
    _needs(other, one, what)
    _needs(one, other, other_what)


def _values(rows: list[Row], *columns: str) -> set[Any]:
    """Of the rows in which those columns are filled."""
    filled = (tuple(map(row.get, columns)) for row in rows)
    return {each if len(each) > 1 else each[0] for each in filled if None not in each}


def _check_study(file: _File, model: _StudyModel) -> None:
    _needs(("tasks", "predictor_sets", *_SCORE_SEEDS), file.seeds, "the seed")
    _holds([row.get("task_id") for row in file.seeds["tasks"]] == [file.task_id], "its task's row")
    task = _Task.model_validate(file.seeds["tasks"][0])
    ids = [each.predictor_id for each in model.predictors]
    _holds(len(set(ids)) == len(ids), "a predictor is repeated")
    if model.algorithm == "xgboost":
        _check_booster(model.booster or {}, len(ids))
    else:
        numbers = [model.intercept, *(each.coefficient for each in model.predictors)]
        _holds(None not in numbers, "it lacks its intercept or a coefficient")
    if model.algorithm == "points":
        _holds(ids == ["points"], "it lacks the coefficient of its points")
    phenotypes = {int(each.split(":")[1]) for each in ids if each.startswith("phenotype:")}
    listed = _values(file.seeds["predictor_sets"], "cohort_id")
    _match(phenotypes, "the predictor of cohort", listed, "the predictor_sets row of cohort")
    roles = ((task.target_id, task.target_source), (task.outcome_id, task.outcome_source))
    _check_cohorts(file.seeds, phenotypes | {each for each, source in roles if source == "seeds"})
    _check_scores(file.seeds, task.score_ids.split())


def _check_booster(booster: Row, n_columns: int) -> None:
    _needs(("learner", "version"), booster, "the booster's")
    n_features = int(booster["learner"]["learner_model_param"]["num_feature"])
    _holds(n_features == n_columns, f"its trees take {n_features} predictors, not {n_columns}")
    forest = booster["learner"]["gradient_booster"]["model"]
    _holds(len(forest["trees"]) == int(forest["gbtree_model_param"]["num_trees"]), "a tree is gone")
    for tree in map(_Tree.model_validate, forest["trees"]):
        _holds(len({len(each) for _, each in tree}) == 1, "a tree lacks a node")


def _check_cohorts(seeds: dict[str, list[Row]], wanted: set[Any]) -> None:
    definitions, rules, items = (seeds[name] for name in _COHORT_SEEDS)
    _match(_values(definitions, "cohort_id"), "cohort", wanted, "any use for cohort")
    entries = [row for row in rules if str(row.get("role")).lower() == "entry"]
    _needs(wanted, _values(entries, "cohort_id"), "an entry rule of cohort")
    parents = _values(rules, "cohort_id", "parent_id")
    _needs(parents, _values(rules, "cohort_id", "rule_id"), "the cohort and rule")
    groups = [row for row in rules if str(row.get("domain")).lower() == "group"]
    _needs(_values(groups, "cohort_id", "rule_id"), parents, "members of the cohort and rule")
    with_eras = [row for row in definitions if str(row.get("exit_at")).lower() == "era_end"]
    eras = [row for row in rules if str(row.get("role")).lower() == "era"]
    _needs(_values(with_eras, "cohort_id"), _values(eras, "cohort_id"), "the era rule of cohort")
    for column in ("concept_set_id", "source_concept_set_id"):
        sets = _values(items, "cohort_id", "concept_set_id")
        _needs(_values(rules, "cohort_id", column), sets, "the cohort and concept set")


def _check_scores(seeds: dict[str, list[Row]], score_ids: list[str]) -> None:
    components, criteria = seeds["score_components"], seeds["score_criteria"]
    _needs(score_ids, _values(components, "score_id"), "the score")
    defined, judged = (_values(each, "score_id", "component_id") for each in (components, criteria))
    _match(defined, "the component", judged, "criteria for")
    of_records = [row for row in criteria if str(row.get("domain")).lower() != "person"]
    sets = _values(seeds["score_concept_sets"], "concept_set_id")
    _needs(_values(of_records, "concept_set_id"), sets, "the concept set")
    _needs(sets, _values(criteria, "concept_set_id"), "the criterion that uses")


def _check_screening(file: _File, models: _Screening) -> None:
    _needs(SCREENING_SEEDS, file.seeds, "the seed")
    designs = _Screening.model_fields.keys() - {"features", "thresholds"}
    _needs(designs, models.thresholds, "the threshold of")
    _check_shapes(models)
    roles = ("entry", "diagnosis")
    _check_cohorts(file.seeds, {file.settings[f"screening_{each}_cohort_id"] for each in roles})
    features, items, quantities, units = (file.seeds[name] for name in SCREENING_SEEDS)
    if file.database_id != "screening":  # A flat table brings its own features.
        used = (each.feature_id for each in models.features)
        _needs(used, _values(features, "feature_id"), "the feature")
    setless = ("concepts", "age", "sex")
    of_sets = [row for row in features if str(row.get("statistic")).lower() not in setless]
    _needs(_values(of_sets, "concept_set_id"), _values(items, "concept_set_id"), "the concept set")
    _needs(_values(units, "concept_set_id"), _values(quantities, "concept_set_id"), "the range of")


def _check_shapes(models: _Screening) -> None:
    n_levels = [2 if each.kind == "flag" else len(each.levels) for each in models.features]
    columns, joint = range(len(n_levels)), models.joint_bayes
    for bayes in (models.naive_bayes_all, models.naive_bayes_selected):
        _needs(bayes.columns, columns, "the feature in column")
        _holds(len(bayes.columns) == len(bayes.evidence), "naive Bayes lacks some evidence")
        for column, each in zip(bayes.columns, bayes.evidence, strict=True):
            wanted = n_levels[column] if each.by_level else 4
            _holds(
                len(each.by_level or each.quadratic) == wanted, f"the evidence in column {column}"
            )
    for lasso in (models.lasso_best, models.lasso_sparse):
        _needs((term.column for term in lasso.terms), columns, "the feature in column")
        _holds(len(lasso.terms) == len(lasso.coefficients), "a LASSO lacks a term or a coefficient")
    _check_booster(json.loads(models.gbm.booster), sum(each or 1 for each in models.gbm.n_levels))
    gaussian = joint.gaussian
    by_feature: tuple[list[Any], ...] = (
        models.gbm.n_levels, joint.knots, joint.is_flag, gaussian.means, gaussian.shifts,
        gaussian.covariance, *gaussian.covariance,
    )  # fmt: skip
    _holds({len(each) for each in by_feature} == {len(columns)}, "an array lacks a feature")
    _holds(
        [*map(len, joint.knots)] == [*map(len, joint.scores)], "knots and scores differ in number"
    )
