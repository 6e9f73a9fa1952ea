models:
  - name: stg_annotations
    description: One row per answer of the reviewer, with the cohort that it points to or defines.
    columns:
      - {name: concept_id, description: The OMOP concept.}
      - {name: decision, description: What the reviewer decided; null if nothing yet.}
      - {name: phenotype, description: The phenotype that the reviewer named.}
      - name: include_descendants
        description: A new phenotype takes the code's descendants too, unless this is false.
      - {name: note, description: The reviewer's own words.}
      - {name: is_new_phenotype, description: It defines a new phenotype.}
      - {name: names_a_cohort, description: A seeded cohort has that name or id.}
      - {name: cohort_id, description: The cohort.}

  - name: stg_cohort_concept_sets
    description: >
      One row per cohort, concept set and listed concept, from the seeds and from the review.
    columns:
      - {name: cohort_id, description: The cohort.}
      - {name: concept_set_id, description: As in `cohort_concept_sets`.}
      - {name: concept_id, description: As in `cohort_concept_sets`.}
      - {name: include_descendants, description: As in `cohort_concept_sets`.}
      - {name: is_excluded, description: As in `cohort_concept_sets`.}
      - {name: vocabulary_id, description: "With `concept_code`, names the member."}
      - {name: concept_code, description: Its code.}
      - {name: ingredient_name, description: An ingredient's name.}
      - {name: is_reviewed, description: The row comes from the review.}

  - name: stg_cohort_definitions
    description: One row per cohort, from the seeds and from the review.
    columns:
      - {name: cohort_id, description: The cohort.}
      - {name: cohort_name, description: As in `cohort_definitions`.}
      - {name: prior_observation_days, description: As in `cohort_definitions`.}
      - {name: post_observation_days, description: As in `cohort_definitions`.}
      - {name: entry_limit, description: As in `cohort_definitions`.}
      - {name: qualified_limit, description: As in `cohort_definitions`.}
      - {name: final_limit, description: As in `cohort_definitions`.}
      - {name: exit_at, description: As in `cohort_definitions`.}
      - {name: exit_offset_days, description: As in `cohort_definitions`.}
      - {name: era_gap_days, description: As in `cohort_definitions`.}
      - {name: collapse_gap_days, description: As in `cohort_definitions`.}
      - {name: predictor_lookback_days, description: As in `cohort_definitions`.}

  - name: stg_cohort_rules
    description: One row per cohort and rule, from the seeds and from the review.
    columns:
      - {name: cohort_id, description: The cohort.}
      - {name: rule_id, description: As in `cohort_rules`.}
      - {name: parent_id, description: As in `cohort_rules`.}
      - {name: role, description: As in `cohort_rules`.}
      - {name: domain, description: As in `cohort_rules`.}
      - {name: concept_set_id, description: As in `cohort_rules`.}
      - {name: source_concept_set_id, description: As in `cohort_rules`.}
      - {name: first_only, description: As in `cohort_rules`.}
      - {name: min_count, description: As in `cohort_rules`.}
      - {name: max_count, description: As in `cohort_rules`.}
      - {name: start_from_day, description: As in `cohort_rules`.}
      - {name: start_to_day, description: As in `cohort_rules`.}
      - {name: start_counts_from, description: As in `cohort_rules`.}
      - {name: end_from_day, description: As in `cohort_rules`.}
      - {name: end_to_day, description: As in `cohort_rules`.}
      - {name: end_counts_from, description: As in `cohort_rules`.}
      - {name: ignore_observation, description: As in `cohort_rules`.}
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
      - {name: same_visit, description: As in `cohort_rules`.}
      - {name: distinct_by, description: As in `cohort_rules`.}
      - {name: min_range_low, description: As in `cohort_rules`.}
      - {name: max_range_low, description: As in `cohort_rules`.}
      - {name: above_range_high, description: As in `cohort_rules`.}
      - {name: above_times_normal, description: As in `cohort_rules`.}

  - name: stg_host_models
    description: >
      One row per model of a host project that the var `cdm_models` lists. Building it checks those
      models and makes them the `omop` sources.
    columns:
      - {name: table_name, description: "The model, and the CDM table that it stands for."}

  - name: stg_omop__events
    description: One row per clinical record of any domain.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: domain, description: The kind of record.}
      - {name: record_id, description: "Its id in its CDM table, used only to break ties."}
      - {name: concept_id, description: "Its standard concept; for a death, the cause."}
      - {name: source_concept_id, description: Its source concept.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day. A blank is filled as Circe fills it.}
      - {name: value_as_number, description: Numeric result.}
      - {name: value_as_concept_id, description: Coded result.}
      - {name: unit_concept_id, description: Unit of the result.}
      - {name: range_high, description: Upper limit of normal.}
      - {name: range_low, description: Lower limit of normal.}
      - {name: visit_id, description: The visit that it belongs to.}

  - name: stg_reviewed_phenotypes
    description: One row per phenotype that the review defines.
    columns:
      - {name: cohort_id, description: The cohort.}
      - {name: cohort_name, description: Its name.}
      - {name: decision, description: What the reviewer decided; null if nothing yet.}

  - name: stg_saved_definitions
    description: >
      One row per seed row that the models of `PHENORISK_MODELS` carry. The macro `definitions` puts
      them in place of the site's rows with the same id.
    columns:
      - {name: seed_name, description: The seed that the row belongs to.}
      - {name: defined_id, description: "The task, cohort, score or set that it helps to define."}
      - {name: origin, description: A hash of all the rows.}
      - {name: fields, description: "Its values as text, under names such as `tasks.task_id`."}

  - name: stg_settings
    description: One row, with the dbt vars checked and typed.
    columns:
      - {name: prior_observation_days, description: Days of observation needed before index.}
      - name: prior_outcome_days
        description: How far before index an outcome excludes; null is any time.
      - {name: min_days_at_risk, description: Observed days needed in the risk window.}
      - name: lost_to_follow_up
        description: "`weight` to allow for people who leave early, or `non_case`."
      - name: death_grace_days
        description: Days after the end of observation in which a death still counts.
      - {name: sample_size, description: Most people kept; null is all.}
      - {name: random_seed, description: Seed of the sample and the split.}
      - {name: test_fraction, description: Share of people in the test set.}
      - {name: n_folds, description: Cross-validation folds.}
      - {name: min_outcomes, description: Outcomes that a task needs.}
      - {name: min_predictor_people, description: Training people that a predictor needs.}
      - name: phenotype_lookback_days
        description: How far back a phenotype counts; null is any time.
      - name: is_applying_saved_models
        description: Saved models are applied, and nothing is trained.
      - {name: score_date, description: The date at which patients are scored; null for none.}
      - name: auroc_margin
        description: AUROC by which a design may trail another and still be as good.
      - {name: learning_curve_steps, description: Points on each learning curve; 0 for none.}
      - {name: sweep_min_cases, description: Cases that a pair of the sweep needs.}
      - {name: sweep_smd_threshold, description: The SMD that counts.}
      - name: sweep_commonest_ingredients
        description: >
          How many of each database's commonest ingredients replace the seed; null for none.
      - {name: review_top_codes, description: Codes on the worksheet.}
      - name: use_reviewed_phenotypes
        description: Phenotypes named in the review join the predictor set.
      - {name: acute_phenotype_days, description: Length of a reviewed acute phenotype.}
      - name: drug_phenotype_gap_days
        description: Longest gap in an era of a reviewed drug phenotype.
      - {name: learn_top_codes, description: Top codes that the learned set may choose from.}
      - {name: curve_tolerance, description: AUROC that `questions_needed` may give up.}
      - name: screening_entry_cohort_id
        description: Cohort whose entry is the first outpatient encounter.
      - name: screening_diagnosis_cohort_id
        description: Cohort whose entry is a diagnosis of diabetes.
      - {name: screening_min_age, description: Lowest age at index.}
      - {name: screening_max_age, description: Highest age at index.}
      - {name: screening_horizon_days, description: Days after index in which diabetes counts.}
      - name: screening_min_follow_up_days
        description: Days of observation needed after index; null for one.
      - name: screening_max_visit_gap_days
        description: Longest gap between outpatient visits; null for any.
      - name: screening_sample_size
        description: Most people of a CDM kept for screening; null is all.
      - {name: screening_abnormal_results, description: Diagnostic results that make a case.}
      - {name: screening_sensitivity, description: Sensitivity that thresholds aim for.}
      - name: screening_risk_threshold
        description: A fixed risk at which to screen; null to learn one.
      - {name: screening_sparse_features, description: Features in the sparse LASSO.}
      - {name: screening_tuning_people, description: People used for selection and tuning.}
      - {name: min_cell_count, description: Smallest count that shared results show.}
      - {name: parts, description: "The parts that ran, separated by spaces."}
      - {name: curve_sizes, description: Sizes of the learned set that the curve shows.}
      - {name: predictor_set, description: The set of phenotypes that constrained designs use.}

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
        description: Key of the records that it judges, which are a rule's or the cohort's entries.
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
          Key of the records that count for it: its selector's, or if rules are attached, that of
          the records which pass them.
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
