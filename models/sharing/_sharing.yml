models:
  - name: published
    description: One row per table that this invocation published.
    columns:
      - {name: run_id, description: The dbt invocation.}
      - {name: table_name, description: The table.}

  - name: int_model_origins
    description: One row per database and task, with what its model files say of their origin.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: is_flat, description: The task is an outcome column of a flat table.}
      - {name: flat_horizon, description: "That table's horizon, in its own unit."}
      - {name: data_fingerprint, description: "A hash of the people, their labels and their split."}
      - {name: task_name, description: The task in words.}
      - {name: target_id, description: The target cohort.}
      - {name: outcome_id, description: The outcome cohort.}
      - {name: target_source, description: "`seeds` or `database`."}
      - {name: outcome_source, description: "`seeds` or `database`."}
      - {name: risk_start_day, description: First day at risk.}
      - {name: risk_end_day, description: Last day at risk.}
      - {name: prior_observation_days, description: Days of observation needed before index.}
      - name: prior_outcome_days
        description: How far before index an outcome excludes; null is any time.
      - {name: min_days_at_risk, description: Observed days needed in the risk window.}
      - {name: sample_size, description: Most people kept; null is all.}
      - {name: score_ids, description: "Existing scores, separated by spaces."}
      - {name: index_at, description: As in `tasks`.}
      - {name: entries, description: As in `tasks`.}
      - {name: exclude_prior_outcome, description: As in `tasks`.}
      - {name: first_index_date, description: As in `tasks`.}
      - {name: last_index_date, description: As in `tasks`.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: int_run
    description: One row, for the invocation that built it.
    columns:
      - {name: run_id, description: The dbt invocation.}
      - {name: is_whole, description: That invocation ran everything that is published.}
      - {name: declarations, description: JSON with what the YAML says of those tables.}
