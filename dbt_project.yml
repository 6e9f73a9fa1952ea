name: phenorisk
version: 0.2.0
profile: phenorisk
require-dbt-version: [">=1.12.0", "<1.13.0"]

test-paths: [tests/dbt]
clean-targets: [target]

on-run-start: "{{ check_invocation() }}{{ prepare_to_train() }}"

flags:
  skip_nodes_if_on_run_start_fails: true
  send_anonymous_usage_stats: false
  # dbt's hints advertise a parser that is not installed, and write to the home folder.
  hints_enabled: false
  # A partial build runs only the tests whose inputs it has built.
  indirect_selection: buildable

# Study settings; docs/settings.md explains each. A column of seeds/study/tasks.csv with the same
# name overrides a setting for one task.
vars:
  parts: [study, discovery, screening]

  prior_observation_days: 365
  prior_outcome_days: null
  min_days_at_risk: 1
  lost_to_follow_up: weight
  death_grace_days: 60
  sample_size: null
  random_seed: 1
  test_fraction: 0.25
  n_folds: 3
  min_outcomes: 20
  min_predictor_people: 5
  predictor_set: published
  phenotype_lookback_days: null

  sweep_min_cases: 20
  sweep_smd_threshold: 0.1
  sweep_commonest_ingredients: null
  review_top_codes: 1500
  use_reviewed_phenotypes: true
  acute_phenotype_days: 30
  drug_phenotype_gap_days: 30
  learn_top_codes: 200
  curve_sizes: [5, 10, 20, 40, 64]
  curve_tolerance: 0.01

  screening_entry_cohort_id: 1000005
  screening_diagnosis_cohort_id: 1000006
  screening_min_age: 18
  screening_max_age: 64
  screening_horizon_days: 1095
  screening_min_follow_up_days: 366
  screening_max_visit_gap_days: 548
  screening_sample_size: null
  screening_abnormal_results: 1
  screening_sensitivity: 0.8
  screening_risk_threshold: null
  screening_sparse_features: 10
  screening_tuning_people: 30000

  min_cell_count: 5
  auroc_margin: 0.01
  learning_curve_steps: 0
  score_date: null

models:
  phenorisk:
    +materialized: one_step_table
    # For Python models, which dbt always builds as its own kind of table.
    +persist_docs: {relation: true, columns: true}
    staging:
      +materialized: one_step_view
