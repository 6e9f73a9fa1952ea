"""`dbt build` with no setting."""

import json

import numpy as np
import pytest
from phenorisk.demo.world import GENERAL_RISK_FACTORS, TRAITS
from sklearn.metrics import class_likelihood_ratios, confusion_matrix, f1_score, roc_auc_score
from statsmodels.stats.proportion import proportion_confint
from support.disclosure import read_results, small_counts
from support.project import Project

DESIGNS = {"age_sex_lr", "constrained_lr", "constrained_gbm", "all_codes_lr"}
SCORES = {
    "warfarin_major_bleed": "has_bled",
    "outpatient_death": "charlson",
    "af_stroke": "cha2ds2_vasc",
}
TASKS = {*SCORES, "mdd_seizure", "mdd_fracture", "mdd_gi_bleed", "mdd_diarrhoea", "mdd_insomnia"}
STUDY = "task_id != 'diabetes_screening'"
PUBLIC = {
    "external_validation": "development_database_id database_id task_id design_id status auroc",
    "screening_performance": "database_id model_id auroc availability sensitivity specificity",
    "screening_predictions": "database_id model_id person_id risk",
    "screening_next_item": "database_id person_id rank item",
    "data_checks": "database_id check_id severity n_rows message",
    "code_ranking": "rank concept_id concept_name n_smd_significant",
    "cohorts": "database_id cohort_id person_id start_date end_date",
    "labels": "database_id task_id person_id index_date has_outcome is_test fold",
    "existing_scores": "database_id task_id person_id score_id points",
    "predictions": "database_id task_id design_id person_id risk",
    "attrition": "database_id task_id step description n_people",
    "model_performance": "database_id task_id design_id status n_people n_outcomes auroc auroc_lower auroc_upper",
    "model_coefficients": "database_id task_id design_id predictor_id predictor_name coefficient",
    "predictor_importance": "predictor_id predictor_name median_abs_coefficient mean_abs_coefficient "
    "n_nonzero n_models",
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("demo"), is_parsed=False)
    project.log = project.dbt("build")
    project.dbt("docs", "generate", "--select", "path:analyses", "model_performance")
    project.manifest = json.loads((project.folder / "target/manifest.json").read_text())
    return project


def test_every_database_task_and_design_is_fitted_and_marked_synthetic(demo):
    performance = demo.frame("from model_performance")
    assert set(performance.status) == {"ok"}
    assert performance.is_synthetic.all()
    assert performance.groupby("database_id").is_held_out.all().tolist() == [False, True, False]
    for _, rows in performance.groupby("database_id"):
        assert sorted(zip(rows.task_id, rows.design_id, strict=True)) == sorted(
            [(task, design) for task in TASKS for design in DESIGNS] + list(SCORES.items())
        )
    assert "[27/27] demo_medicare warfarin_major_bleed constrained_gbm: ok" in demo.log


def test_the_public_tables_have_their_columns(demo):
    for table, columns in PUBLIC.items():
        [(found,)] = demo.rows(
            f"select list(column_name) from duckdb_columns() semi join duckdb_tables() using (table_oid) "
            f"where table_name = '{table}'"
        )
        assert set(columns.split()) <= set(found)


def test_each_auroc_is_scikit_learns_on_the_whole_test_set(demo):
    people = demo.frame(f"""
        select database_id, task_id, design_id, has_outcome, weight, coalesce(points, risk) as score
        from labels
        join predictions using (database_id, task_id, person_id)
        left join (select *, score_id as design_id from existing_scores)
            using (database_id, task_id, person_id, design_id)
        where is_test and {STUDY}
    """)
    performance = demo.frame("from model_performance").set_index(
        ["database_id", "task_id", "design_id"]
    )
    groups = people.groupby(performance.index.names)
    assert len(groups) == len(performance)
    for key, rows in groups:
        row = performance.loc[key]
        assert row.auroc == pytest.approx(
            roc_auc_score(rows.has_outcome, rows.score, sample_weight=rows.weight), abs=1e-7
        )
        assert (row.n_people, row.n_outcomes) == (len(rows), rows.has_outcome.sum())
        assert row.auroc_lower <= row.auroc <= row.auroc_upper


def test_the_published_coefficients_give_the_predicted_risks(demo):
    [(n_rows, largest_gap)] = demo.rows("""
        with has as (
            select snapshot_id, unnest(['intercept', 'sex:' || sex, 'age:' || age // 5 * 5]) as predictor_id
            from snapshots
            union all select snapshot_id, 'phenotype:' || cohort_id from phenotype_features
            union all select snapshot_id, 'code:' || concept_id from code_features
        )
        select count(*), max(gap) from (
            select abs(any_value(risk) - 1 / (1 + exp(-sum(coefficient)))) as gap
            from predictions
            join int_examples using (database_id, task_id, person_id, snapshot_id)
            join has using (snapshot_id)
            join model_coefficients using (database_id, task_id, design_id, predictor_id)
            where design_id like '%_lr'
            group by database_id, task_id, design_id, person_id
        )
    """)
    assert [(n_rows,)] == demo.rows(f"select 3 * count(*) from labels where is_test and {STUDY}")
    assert largest_gap < 1e-12


def test_the_split_is_a_stratified_quarter_and_three_even_folds(demo):
    for _, rows in demo.frame("from labels").groupby(["database_id", "task_id", "has_outcome"]):
        assert abs(rows.is_test.sum() - len(rows) / 4) <= 0.5
        sizes = rows[~rows.is_test].groupby("fold").size()
        assert sizes.index.tolist() == [1, 2, 3]
        assert sizes.max() - sizes.min() <= 1
        assert rows[rows.is_test].fold.isna().all()


def test_attrition_ends_at_the_study_population(demo):
    assert demo.rows("""
        select database_id, task_id, arg_max(n_people, step)
        from (from attrition union all by name select *, 'diabetes_screening' as task_id from screening_attrition)
        group by all
        order by all
    """) == demo.rows("select database_id, task_id, count(*) from labels group by all order by all")


def test_importance_counts_a_left_out_predictor_as_zero(demo):
    coefficients = demo.frame("from model_coefficients where design_id = 'constrained_lr'")
    sizes = coefficients.pivot(
        index="predictor_id", columns=["database_id", "task_id"], values="coefficient"
    )
    sizes = sizes.drop("intercept").fillna(0).abs()
    importance = demo.frame("from predictor_importance").set_index("predictor_id").loc[sizes.index]
    assert (importance.predictor_kind == "phenotype").sum() == 64
    assert set(importance.n_models) == {24}
    assert importance.median_abs_coefficient.tolist() == pytest.approx(
        sizes.median(axis=1).tolist()
    )
    assert importance.mean_abs_coefficient.tolist() == pytest.approx(sizes.mean(axis=1).tolist())
    assert importance.n_nonzero.tolist() == (sizes > 0).sum(axis=1).tolist()


def test_no_model_names_a_code_that_under_five_training_people_have(demo):
    [(fewest,)] = demo.rows("""
        select min(n) from (
            select count(*) as n
            from int_examples
            join (select snapshot_id, 'code:' || concept_id as predictor_id from code_features) using (snapshot_id)
            join model_coefficients using (database_id, task_id, predictor_id)
            where not is_test
            group by database_id, task_id, predictor_id
        )
    """)
    assert fewest >= 5


def test_the_trace_marks_its_one_best_candidate(demo):
    for _, rows in demo.frame("from tuning_trace").groupby(["database_id", "task_id", "design_id"]):
        [chosen] = rows[rows.is_chosen].held_out_log_loss
        assert chosen == pytest.approx(rows.held_out_log_loss.min(), abs=1e-11)


def test_every_model_states_its_grain_and_describes_each_column_in_the_database(demo):
    for node in demo.manifest["nodes"].values():
        if node["resource_type"] == "model":
            assert node["description"].startswith("One row"), node["name"]
            stored = demo.rows(
                f"select column_name, comment from duckdb_columns() where table_name = '{node['name']}'"
            )
            assert dict(stored) == {
                name: column["description"] for name, column in node["columns"].items()
            }


def test_lineage_runs_from_the_cdm_to_each_exposure(demo):
    for exposure in demo.manifest["exposures"]:
        reached, frontier = set(), {exposure}
        while frontier:
            reached |= frontier
            frontier = {
                parent for node in frontier for parent in demo.manifest["parent_map"][node]
            } - reached
        assert "source.phenorisk.omop.condition_occurrence" in reached


def test_each_analysis_runs_on_the_output_alone(demo):
    analyses = {
        node["name"]: node
        for node in demo.manifest["nodes"].values()
        if node["resource_type"] == "analysis"
    }
    sizes = {name: len(demo.rows(node["compiled_code"])) for name, node in analyses.items()}
    assert [name for name, size in sizes.items() if size == 0] == ["tasks_not_fitted"]


def test_the_planted_general_risk_factors_rank_at_the_top(demo):
    top = demo.rows("select concept_id from code_ranking where rank <= 5")
    assert set(top) == {(TRAITS[name].concept_id,) for name in GENERAL_RISK_FACTORS}
    assert demo.rows("select count(*), count(distinct database_id) from sweep_pairs") == [
        (2 * 64 * 171, 2)
    ]


def test_the_curve_comes_from_the_held_out_database_and_rises(demo):
    curve = demo.frame("from predictor_curve")
    assert (set(curve.database_id), set(curve.status), len(curve)) == ({"demo_ehr"}, {"ok"}, 8 * 6)
    means = curve.groupby("set_size").auroc.mean()
    assert means[0] + 0.02 < means[5] < means[20]
    assert curve[curve.set_size == 0].set_index("task_id").auroc.to_dict() == dict(
        demo.rows(
            "select task_id, auroc from model_performance where is_held_out and design_id = 'age_sex_lr'"
        )
    )
    for row in demo.frame("from questions_needed").itertuples():
        points = curve[curve.task_id == row.task_id]
        assert (
            row.n_questions == points[points.auroc >= points.auroc.max() - 0.01].set_size.min() + 2
        )


def test_thresholds_calibration_and_baseline_agree_with_the_people(demo):
    here = "where (database_id, task_id) = ('demo_ehr', 'outpatient_death')"
    people = demo.frame(
        f"from predictions join int_examples using (database_id, task_id, person_id) "
        f"{here} and design_id = 'constrained_lr'"
    )
    women = people[people.sex == "female"]
    steps = demo.frame(
        f"from model_thresholds {here} and (design_id, subgroup) = ('constrained_lr', 'sex:female') and threshold > 0 "
        "and n_false_alarms > 0 and specificity > 0"
    )
    assert len(steps) > 10
    weighted = {"sample_weight": women.weight / women.weight.mean()}
    assert 0.05 < (women.weight == 0).mean() < 0.3
    for step in steps.itertuples():
        is_positive = women.risk >= step.threshold
        (tn, fp), (fn, tp) = confusion_matrix(women.has_outcome, is_positive, **weighted)
        odds = step.threshold / (1 - step.threshold)
        gains = np.where(women.has_outcome, 1, -odds) * weighted["sample_weight"]
        assert (step.sensitivity, step.specificity, step.ppv, step.npv) == pytest.approx(
            (tp / (tp + fn), tn / (tn + fp), tp / (tp + fp), tn / (tn + fn)), abs=1e-6
        )
        assert step.f1 == pytest.approx(f1_score(women.has_outcome, is_positive, **weighted))
        assert (step.likelihood_ratio_positive, step.likelihood_ratio_negative) == pytest.approx(
            class_likelihood_ratios(women.has_outcome, is_positive, **weighted)
        )
        found = is_positive * gains
        assert (step.net_benefit, step.net_benefit_all) == pytest.approx(
            (found.mean(), gains.mean()), abs=1e-7
        )
        assert step.net_benefit_error == pytest.approx(found.sem(ddof=0), rel=0.05)
        effect = step.case_weight * (1 - step.ppv) + step.non_case_weight * step.ppv
        assert (step.ppv_lower, step.ppv_upper) == pytest.approx(
            proportion_confint(tp / effect, (tp + fp) / effect, method="wilson"), abs=1e-6
        )
    bins = demo.frame(
        f"from model_calibration {here} and (design_id, subgroup) = ('constrained_lr', 'all') order by bin"
    )
    parts = people[["risk", "has_outcome"]].mul(people.weight, axis=0).assign(weight=people.weight)
    sums = parts.groupby(np.digitize(people.risk, bins.lowest_risk)).sum()
    np.testing.assert_allclose(
        bins[["mean_risk", "observed_risk"]],
        sums[["risk", "has_outcome"]].div(sums.weight, axis=0),
        atol=1e-7,
    )
    everyone = demo.frame(f"from int_examples {here}")
    baseline = (
        demo.frame(f"from baseline {here}").set_index("characteristic_id").loc["age:65 to 74"]
    )
    assert [baseline.share_of_others, baseline.share_of_cases] == pytest.approx(
        everyone.age.between(65, 74).groupby(everyone.has_outcome).mean().tolist()
    )


def test_every_model_is_validated_in_every_other_database(demo):
    assert demo.rows("select status, count(*) from external_validation group by all") == [
        ("ok", 2 * (105 + 3 * 6))
    ]
    people = demo.frame("""
        select has_outcome, weight, sum(coefficient) as log_odds
        from (
            select snapshot_id, unnest(['intercept', 'sex:' || sex, 'age:' || age // 5 * 5]) as predictor_id
            from snapshots
            union all select snapshot_id, 'phenotype:' || cohort_id from phenotype_features
        )
        join int_examples as people using (snapshot_id)
        join model_coefficients as model using (task_id, predictor_id)
        where (model.database_id, people.database_id) = ('demo_claims', 'demo_ehr')
            and (task_id, design_id) = ('af_stroke', 'constrained_lr')
        group by snapshot_id, has_outcome, weight
    """)
    key = (
        "(development_database_id, database_id, task_id, design_id) "
        "= ('demo_claims', 'demo_ehr', 'af_stroke', 'constrained_lr')"
    )
    [(area, brier)] = demo.rows(f"select auroc, brier from external_validation where {key}")
    assert area == pytest.approx(
        roc_auc_score(people.has_outcome, people.log_odds.round(10), sample_weight=people.weight)
    )
    updated = dict(demo.rows(f"select method, brier from external_recalibration where {key}"))
    assert updated["refit"] < updated["weak"] < brier


def test_a_small_sample_and_a_target_that_looks_ahead_are_said_beside_the_figures(demo):
    rows = demo.frame("from model_performance where database_id = 'demo_ehr'")
    assert rows.caution.str.contains("days up to 30").equals(rows.task_id.str.startswith("mdd_"))
    assert rows.caution.str.contains("test set is too small").all()
    is_overfitted = rows.caution.str.contains("training set is too small").groupby(rows.design_id)
    assert (is_overfitted.all()["all_codes_lr"], is_overfitted.any()["charlson"]) == (True, False)
    assert set(demo.frame("from screening_predictions").risk_is_of.dropna()) == {
        "diabetes being found"
    }


def test_the_trace_names_the_rule_or_the_record(demo):
    trace = demo.frame("from person_trace where task_id = 'af_stroke'")
    assert trace[trace.fate == "case"].outcome_records.str.startswith("condition concept ").all()
    assert trace[trace.fate == "non-case"].outcome_records.isna().all()
    assert "excluded; not met: Observed for 365 days before index" in set(trace.fate)


def test_nothing_shared_holds_a_small_count(demo):
    assert small_counts(read_results(demo.output / "results")) == []
