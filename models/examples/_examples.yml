anchors:
  - &screening "{{ 'screening' in var('parts') }}"

models:
  - name: labels
    config: {meta: {by_database: true}}
    description: One row per database, task, person and index date, with the outcome and the split.
    data_tests: [{unique_key: {arguments: {columns: [database_id, task_id, person_id, index_date]}}}]
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: Day 0; null in a flat table.}
      - name: as_of_date
        description: "The last day that predictors see: day 0, or day -1 if risk starts on day 0."
      - name: has_outcome
        description: An outcome lies in the risk window; null if the person is only to be scored.
      - {name: is_test, description: In the test set; null with no label.}
      - {name: fold, description: Cross-validation fold from 1; null in the test set.}
      - {name: refit_fold, description: "Cross-validation fold, for test people too."}
      - {name: draw, description: "Place in the seeded order, from 0 to 1."}
      - name: days_at_risk
        description: Observed days in the risk window, up to the outcome; null in a flat table.
      - {name: has_competing_event, description: Died in the risk window with no outcome.}
      - {name: is_censored, description: "Left observation in the risk window, alive and with no outcome."}
      - name: weight
        description: >
          How many people it stands for in every fit and figure: 0 if censored, or else one over the
          chance of staying observed so long.
      - name: is_left_out
        description: >
          No one like this person is observed to the end, so they are in no fit and no figure.

  - name: screening_candidates
    config: {enabled: *screening, meta: {by_database: true}}
    description: >
      One row per database and person with an outpatient visit, with the reason for any exclusion.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: 365 days after the first such visit.}
      - {name: was_tested, description: Had a screening test with a usable value within the horizon.}
      - {name: has_diagnosis, description: Was diagnosed with type 2 within the horizon.}
      - name: has_lab_result
        description: Had diagnostic lab values within the horizon, and no other type of diabetes.
      - name: days_at_risk
        description: Observed days in the risk window, up to the outcome; null in a flat table.
      - name: excluded_at_step
        description: The step of attrition that removed the person; null if none did.

  - name: task_candidates
    config: {meta: {by_database: true}}
    description: >
      One row per database, task and person in the target cohort, or each of their index dates if all
      entries count, with the reason for any exclusion.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - name: index_date
        description: Day 0; null for entries that cannot give one.
      - {name: risk_start, description: First day at risk.}
      - {name: risk_end, description: "Last day at risk, cut at the end of observation."}
      - {name: prior_outcome_date, description: Latest outcome entry before the risk window.}
      - {name: outcome_date, description: First outcome entry in the risk window.}
      - {name: death_date, description: "The day of death, if it ended the time at risk."}
      - {name: n_entries, description: The target entries that the row stands for.}
      - name: excluded_at_step
        description: The step of `attrition` that removed the person; null if none did.

  - name: int_scoring_dates
    description: >
      One row per database, task and person who had entered its target by the `score_date` and was
      observed on it.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: That date.}
      - name: as_of_date
        description: "The last day that predictors see: day 0, or day -1 if risk starts on day 0."
      - name: has_prior_outcome
        description: The person entered the outcome cohort on or before that date.

  - name: int_screening_concepts
    config: {enabled: *screening}
    description: One row per database, screening concept set and member concept.
    columns:
      - {name: database_id, description: The database.}
      - {name: concept_set_id, description: The concept set.}
      - {name: level, description: "The level that it means, in a category."}
      - name: as_family_history
        description: It counts only as the value of a family-history record.
      - {name: concept_id, description: The OMOP concept.}

  - name: int_screening_index
    config: {enabled: *screening}
    description: One row per database and person with an outpatient visit.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: 365 days after the first such visit.}
      - {name: period_end, description: End of that visit's observation period.}

  - name: int_screening_records
    config: {enabled: *screening, meta: {by_database: true}}
    description: One row per record and screening concept set that it belongs to.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: concept_set_id, description: The concept set.}
      - {name: level, description: "The level that it means, such as the type of diabetes."}
      - {name: domain, description: "The kind of record, or `history` for a history of the concept."}
      - {name: day_number, description: Days from index.}
      - name: diagnostic_value
        description: The value that means diabetes, if this is a screening test.
      - {name: quantity, description: "Its value in the common unit, if it is possible."}
      - {name: fate, description: As in `screening_value_checks`.}

  - name: int_task_entries
    description: One row per database, task, and entry into its target or outcome cohort.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: cohort_role, description: "`target` or `outcome`."}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day.}

  - name: int_task_lookaheads
    description: >
      One row per database and task whose seeded target depends on days of the risk window.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: lookahead_days, description: The last day that it depends on; null if unbounded.}
      - {name: message, description: That in words.}

  - name: int_task_statuses
    description: One row per database and task, saying whether it can be fitted.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: is_flat, description: The task is an outcome column of a flat table.}
      - {name: part, description: "`study` or `screening`."}
      - {name: status, description: "`ok`, or why not."}
      - {name: has_unlabelled, description: "Some examples have no label, and are to be scored."}
      - name: longest_horizon_days
        description: "If too few are observed to the last day at risk, the latest that would do."
      - {name: is_held_out, description: The database takes no part in choosing predictors.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: int_tasks
    description: One row per database and task, with its defaults filled in.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: risk_start_day, description: First day at risk.}
      - {name: risk_end_day, description: Last day at risk.}
      - {name: absent_cohort_id, description: A cohort that the task needs and this database lacks.}
      - {name: task_name, description: The task in words.}
      - {name: score_ids, description: "Existing scores, separated by spaces."}
      - {name: design_ids, description: "The designs to fit, separated by spaces; null is all."}
      - {name: index_at, description: As in `tasks`.}
      - {name: entries, description: As in `tasks`.}
      - {name: exclude_prior_outcome, description: As in `tasks`.}
      - {name: first_index_date, description: As in `tasks`.}
      - {name: last_index_date, description: As in `tasks`.}
      - {name: test_from_date, description: As in `tasks`.}
      - {name: prior_observation_days, description: Days of observation needed before index.}
      - name: prior_outcome_days
        description: How far before index an outcome excludes; null is any time.
      - {name: min_days_at_risk, description: Observed days needed in the risk window.}
      - {name: sample_size, description: Most people kept; null is all.}
