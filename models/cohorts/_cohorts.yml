anchors:
  - &discovery "{{ 'discovery' in var('parts') }}"

models:
  - name: cohorts
    config: {meta: {by_database: true}}
    description: One row per database, seeded cohort, person and episode, as Circe would build it.
    columns:
      - {name: database_id, description: The database.}
      - {name: cohort_id, description: The cohort.}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day.}

  - name: int_cohort_concepts
    description: One row per database, cohort, concept set and member concept.
    columns:
      - {name: database_id, description: The database.}
      - {name: cohort_id, description: The cohort.}
      - {name: concept_set_id, description: The concept set.}
      - {name: concept_id, description: The OMOP concept.}

  - name: int_cohort_definitions
    description: One row per cohort, with its defaults filled in.
    columns:
      - {name: cohort_id, description: The cohort.}
      - {name: anchor_key, description: Key of the rules that judge its entries.}
      - {name: cohort_name, description: As in `cohort_definitions`.}
      - {name: has_rules, description: It has such rules.}
      - {name: prior_observation_days, description: As in `cohort_definitions`.}
      - {name: post_observation_days, description: As in `cohort_definitions`.}
      - {name: entry_limit, description: The limit before any rule.}
      - name: qualified_limit
        description: The limit after `qualify` rules, if it still matters.
      - {name: final_limit, description: "The limit after `include` rules, if it still matters."}
      - {name: is_single, description: A person has at most one entry.}
      - {name: exit_at, description: As in `cohort_definitions`.}
      - {name: exit_offset_days, description: As in `cohort_definitions`.}
      - {name: era_gap_days, description: As in `cohort_definitions`.}
      - {name: collapse_gap_days, description: As in `cohort_definitions`.}
      - {name: predictor_lookback_days, description: "Its own, or else the setting; null is any time."}

  - name: int_observation_periods
    description: >
      One row per database, person and observation period. Overlapping periods are merged, and one
      that ends before it starts is dropped.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day.}

  - name: int_people
    description: One row per database and observed person.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: year_of_birth, description: Null if unknown.}
      - {name: gender_concept_id, description: Null if unknown.}
      - {name: snapshot_id, description: The person's key in the cohort engine.}
      - {name: as_of_date, description: "Far in the future, so that the engine sees every record."}

  - name: int_sweep_cohorts
    config: {enabled: *discovery, meta: {by_database: true}}
    description: One row per database, outcome of the sweep, person and episode.
    columns:
      - {name: database_id, description: The database.}
      - {name: cohort_id, description: The cohort.}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day.}

  - name: int_task_cohorts
    config: {meta: {by_database: true}}
    description: >
      One row per database, person and entry into a cohort that a task or screening needs.
    columns:
      - {name: database_id, description: The database.}
      - {name: cohort_id, description: The cohort.}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day.}
