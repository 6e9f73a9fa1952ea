anchors:
  - &key {meta: {shared_as: key}}
  - &label {meta: {shared_as: label}}

models:
  - name: build_inputs
    description: One row per database that these tables were built from.
    columns:
      - {name: database_id, description: The database., config: *key}
      - name: is_held_out
        description: The database takes no part in choosing predictors.
        config: *label
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}
      - {name: origin, description: A hash of where it is and how it is configured., config: *label}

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

  - name: int_cohort_problems
    description: One row per mistake in the cohort seeds. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_cohort_rules
    description: >
      One row per cohort and rule, with its place in the rule tree and its defaults filled in.
    columns:
      - {name: cohort_id, description: The cohort.}
      - {name: rule_id, description: As in `cohort_rules`.}
      - {name: rule_key, description: The rule's key over all cohorts.}
      - name: step
        description: Its role, its group's role, or `attached` under a rule of records.
      - name: anchor_key
        description: The rule whose records it judges; negative for the cohort's entries.
      - {name: group_key, description: The group that it belongs to.}
      - {name: nesting, description: How many rules of records are above it.}
      - {name: group_depth, description: How many groups lie between it and its anchor.}
      - {name: domain, description: As in `cohort_rules`.}
      - {name: concept_set_id, description: As in `cohort_rules`.}
      - {name: source_concept_set_id, description: As in `cohort_rules`.}
      - {name: start_from_day, description: As in `cohort_rules`.}
      - {name: start_to_day, description: As in `cohort_rules`.}
      - {name: end_from_day, description: As in `cohort_rules`.}
      - {name: end_to_day, description: As in `cohort_rules`.}
      - {name: min_age, description: As in `cohort_rules`.}
      - {name: max_age, description: As in `cohort_rules`.}
      - {name: gender_concept_ids, description: As in `cohort_rules`.}
      - {name: first_date, description: As in `cohort_rules`.}
      - {name: last_date, description: As in `cohort_rules`.}
      - {name: min_value, description: As in `cohort_rules`.}
      - {name: max_value, description: As in `cohort_rules`.}
      - {name: above_value, description: As in `cohort_rules`.}
      - {name: below_value, description: As in `cohort_rules`.}
      - {name: unit_concept_ids, description: As in `cohort_rules`.}
      - {name: value_concept_ids, description: As in `cohort_rules`.}
      - {name: min_range_low, description: As in `cohort_rules`.}
      - {name: max_range_low, description: As in `cohort_rules`.}
      - {name: above_range_high, description: As in `cohort_rules`.}
      - {name: above_times_normal, description: As in `cohort_rules`.}
      - {name: has_limits, description: "It limits age, sex, date or value."}
      - {name: has_two_sets, description: It names both a standard and a source concept set.}
      - {name: selector_key, description: The first rule that asks for the same records.}
      - name: match_key
        description: >
          Key of the records that count for it: its selector, or minus its own key if rules are
          attached.
      - {name: has_rules, description: Other rules belong to it.}
      - {name: first_only, description: As in `cohort_rules`.}
      - {name: ignore_observation, description: As in `cohort_rules`.}
      - {name: same_visit, description: As in `cohort_rules`.}
      - {name: distinct_by, description: As in `cohort_rules`.}
      - {name: start_counts_from, description: As in `cohort_rules`.}
      - {name: end_counts_from, description: As in `cohort_rules`.}
      - {name: min_count, description: As in `cohort_rules`.}
      - {name: max_count, description: As in `cohort_rules`.}
      - {name: has_end_window, description: It limits when a record ends.}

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
      - {name: subject_id, description: The person's key in the cohort engine.}
      - {name: as_of_date, description: "Far in the future, so that the engine sees every record."}

  - name: int_screening_cohorts
    config: {meta: {by_database: true}}
    description: One row per database, person and episode of the two cohorts that screening uses.
    columns:
      - {name: database_id, description: The database.}
      - {name: cohort_id, description: The cohort.}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day.}

  - name: int_sweep_cohorts
    config: {meta: {by_database: true}}
    description: One row per database, outcome of the sweep, person and episode.
    columns:
      - {name: database_id, description: The database.}
      - {name: cohort_id, description: The cohort.}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day.}

  - name: int_task_cohorts
    config: {meta: {by_database: true}}
    description: One row per database, cohort, person and episode, for the cohorts that tasks name.
    columns:
      - {name: database_id, description: The database.}
      - {name: cohort_id, description: The cohort.}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day.}
