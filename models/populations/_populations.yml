models:
  - name: labels
    config: {meta: {by_database: true}}
    description: One row per database, task and person in the study population.
    data_tests:
      - unique_key: {arguments: {columns: [database_id, task_id, person_id]}}
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - name: index_date
        description: Day 0; the earliest target entry inside an observation period.
      - {name: has_outcome, description: An outcome entry lies in the risk window.}
      - {name: is_test, description: In the test set.}
      - {name: fold, description: Cross-validation fold from 1; null in the test set.}
      - {name: draw, description: "Place in the seeded order, from 0 to 1."}

  - name: task_candidates
    config: {meta: {by_database: true}}
    description: >
      One row per database, task and person in the target cohort, with the reason for any exclusion.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - name: index_date
        description: Day 0; the earliest target entry inside an observation period.
      - {name: risk_start, description: First day at risk.}
      - {name: risk_end, description: "Last day at risk, cut at the end of observation."}
      - {name: prior_outcome_date, description: Latest outcome entry before the risk window.}
      - {name: outcome_date, description: First outcome entry in the risk window.}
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
      - name: has_prior_outcome
        description: The person entered the outcome cohort on or before that date.

  - name: int_task_cohort_sources
    description: One row per database, task and cohort role, saying where the cohort comes from.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: cohort_role, description: "`target` or `outcome`."}
      - {name: cohort_id, description: The cohort.}
      - {name: named_source, description: "The source that the task names, if any."}
      - {name: is_in_seeds, description: The seeds define this id.}
      - {name: is_in_database, description: The database's `cohort` table has this id.}
      - {name: cohort_source, description: "`seeds` or `database`."}

  - name: int_task_entries
    description: One row per database, task, and entry into its target or outcome cohort.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: cohort_role, description: "`target` or `outcome`."}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}

  - name: int_task_problems
    description: One row per mistake in `tasks.csv`. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_task_statuses
    description: One row per database and task, saying whether it can be fitted.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: status, description: "`ok`, or why not."}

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
      - {name: prior_observation_days, description: Days of observation needed before index.}
      - name: prior_outcome_days
        description: How far before index an outcome excludes; null is any time.
      - {name: min_days_at_risk, description: Observed days needed in the risk window.}
      - {name: sample_size, description: Most people kept; null is all.}
