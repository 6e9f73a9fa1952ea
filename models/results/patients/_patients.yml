models:
  - name: patient_contributions
    description: >
      One row per model, person scored at the `score_date`, and predictor that moves their risk.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
      - {name: predictor_name, description: The predictor in words.}
      - {name: person_id, description: The person.}
      - name: contribution
        description: What it adds to the log odds; for XGBoost, its Shapley value.
      - name: is_outside_fitted_ages
        description: >
          Hardly any training people were this young, or this old; null if the model does not say.
      - {name: is_synthetic, description: "The model, or the person, comes from synthetic data."}

  - name: patient_risks
    description: One row per model and person scored at the `score_date`.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: person_id, description: The person.}
      - {name: score_date, description: Day 0 for the predictors.}
      - name: has_prior_outcome
        description: The person entered the outcome cohort on or before that date.
      - {name: risk, description: Predicted probability of the outcome.}
      - name: is_outside_fitted_ages
        description: >
          Hardly any training people were this young, or this old; null if the model does not say.
      - {name: is_synthetic, description: "The model, or the person, comes from synthetic data."}

  - name: person_trace
    description: >
      One row per row of `task_candidates`, saying what became of the person and why.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - name: index_date
        description: Day 0; null for entries that cannot give one.
      - name: fate
        description: "`case`, `non-case`, `died with no outcome`, `censored`, or the rule that excluded them."
      - {name: risk_start, description: First day at risk.}
      - {name: risk_end, description: "Last day at risk, cut at the end of observation."}
      - {name: prior_outcome_date, description: Latest outcome entry before the risk window.}
      - {name: outcome_date, description: First outcome entry in the risk window.}
      - name: outcome_records
        description: >
          The outcome's records on the day of the label, or of the outcome that excluded the person.

  - name: int_label_events
    config: {meta: {by_database: true}}
    description: >
      One row per database, task, person and index date whose label or exclusion rests on a seeded outcome.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: Day 0.}
      - name: outcome_records
        description: >
          The outcome's records on the day of the label, or of the outcome that excluded the person.
