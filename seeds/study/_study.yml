seeds:
  - name: tasks
    description: >
      One row per prediction task. The first five columns are required; a blank in any other takes
      the study setting of the same name.
    columns:
      - {name: task_id, data_type: varchar, description: The task's id in results.}
      - {name: target_id, data_type: bigint, description: Cohort whose first entry is the index.}
      - {name: outcome_id, data_type: bigint, description: Cohort whose entry is predicted.}
      - {name: risk_start_day, data_type: integer, description: "First day at risk, 1 or more."}
      - {name: risk_end_day, data_type: integer, description: Last day at risk.}
      - name: target_source
        data_type: varchar
        description: >
          `seeds`, or `database` for its own `cohort` table. Blank means whichever has the id, and
          is an error if both do.
      - {name: outcome_source, data_type: varchar, description: The same for the outcome.}
      - name: prior_observation_days
        data_type: integer
        description: Days of observation needed before index.
      - name: prior_outcome_days
        data_type: integer
        description: An outcome from this many days before index to the risk window excludes.
      - name: min_days_at_risk
        data_type: integer
        description: Observed days needed in the risk window, by cases and non-cases alike.
      - {name: sample_size, data_type: integer, description: Most people to keep from a database.}
      - name: score_ids
        data_type: varchar
        description: Existing scores to compare with, separated by spaces.
      - {name: task_name, data_type: varchar, description: The task's name in results.}

  - name: predictor_sets
    description: >
      One row per set and phenotype. The constrained designs use the set that the `predictor_set`
      setting names. `published` holds the 64 of Reps et al. 2025.
    columns:
      - {name: set_id, data_type: varchar, description: The set.}
      - {name: cohort_id, data_type: bigint, description: A cohort of the seeds.}

  - name: designs
    description: One row per model design, fitted for every database and task.
    columns:
      - {name: design_id, data_type: varchar, description: The design's id in results.}
      - {name: algorithm, data_type: varchar, description: "`lasso` or `xgboost`."}
      - name: predictor_kind
        data_type: varchar
        description: What it uses besides age and sex; `none`, `phenotypes` or `codes`.
      - {name: design_name, data_type: varchar, description: The design's name in results.}
