anchors:
  - &discovery "{{ 'discovery' in var('parts') }}"
  - &coefficient {meta: {shared_as: coefficient}}
  - &count {meta: {shared_as: count}}
  - &key {meta: {shared_as: key}}
  - &label {meta: {shared_as: label}}
  - &site_only {meta: {shared_as: site_only}}
  - &statistic {meta: {shared_as: statistic}}
  - &status {meta: {shared_as: status}}
  - &tally {meta: {shared_as: tally}}

models:
  - name: code_ranking
    config:
      enabled: *discovery
      meta:
        leave_out: {when: is_rare, because: no target has enough people with the code to name it}
    description: One row per code that the sweep saw, ranked by how often it goes with an outcome.
    columns:
      - name: rank
        description: Place by `n_smd_significant`, from 1; ties go by concept id.
        config: *tally
      - {name: concept_id, description: The OMOP concept., config: *key}
      - {name: concept_name, description: Its name in the vocabulary., config: *label}
      - name: n_smd_significant
        description: Combinations of target, outcome and database with an SMD over the threshold.
        config: *tally
      - name: n_smd_beyond_chance
        description: Those of them that are also over 1.96 standard errors.
        config: *tally
      - name: n_smd_negative
        description: Combinations with an SMD under minus the threshold.
        config: *tally
      - name: n_distinct_databases
        description: Databases among the combinations over the threshold.
        config: *tally
      - {name: n_distinct_targets, description: Targets among them., config: *tally}
      - {name: n_distinct_outcomes, description: Outcomes among them., config: *tally}
      - name: is_rare
        description: >
          No target has as many people with it as the minimum cell count, so it is not shared.
        config: *label
      - {name: n_combinations, description: Combinations swept., config: *tally}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: code_smds
    config: {enabled: *discovery}
    description: >
      One row per swept pair and code that any of its target's people had. A view, to be filtered on
      a code or a pair.
    columns:
      - {name: database_id, description: The database.}
      - {name: target_id, description: The ingredient whose new users are the target.}
      - {name: target_name, description: Its name.}
      - {name: outcome_id, description: The outcome cohort.}
      - {name: outcome_name, description: Its name.}
      - {name: concept_id, description: The OMOP concept.}
      - {name: n_cases, description: Cases.}
      - {name: n_cases_with_code, description: Those of them with the code.}
      - {name: n_people_other, description: Everyone else in the target.}
      - {name: n_people_other_with_code, description: Those of them with the code.}
      - {name: is_synthetic, description: The figures come from synthetic data.}
      - name: smd
        description: >
          Standardised mean difference, cases minus others; infinite if the code splits them
          perfectly.
      - {name: concept_name, description: Its name in the vocabulary.}

  - name: learned_predictors
    config: {enabled: *discovery}
    description: >
      One row per phenotype or code chosen in the discovery databases. The first k form the set of
      size k.
    columns:
      - {name: rank, description: "Order of choice, from 1.", config: *tally}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
        config: *key
      - {name: predictor_name, description: The predictor in words., config: *label}
      - {name: predictor_kind, description: "`phenotype` or `code`.", config: *label}
      - name: gain
        description: >
          Variance that it adds to the log odds, averaged over tasks, less what chance would add.
        config: *coefficient
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: predictor_curve
    config: {enabled: *discovery, meta: {group: [n_people, n_outcomes]}}
    description: >
      One row per held-out database, task and size of the learned set, with the AUROC of a LASSO on
      it. Size 0 is age and sex alone.
    columns:
      - name: database_id
        description: The held-out database; null if there is none.
        config: *key
      - {name: task_id, description: The task., config: *key}
      - {name: set_size, description: How many learned predictors were asked for., config: *key}
      - name: n_predictors
        description: How many the model was offered, besides age and sex.
        config: *tally
      - {name: status, description: "`ok`, or why there is no figure.", config: *status}
      - {name: n_people, description: People in the test set., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - {name: auroc, description: Area under the ROC curve in the test set., config: *statistic}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval., config: *statistic}
      - {name: auroc_upper, description: Upper end of that interval., config: *statistic}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: questions_needed
    config: {enabled: *discovery}
    description: >
      One row per held-out database and task, with the fewest questions that come close to the best
      AUROC on its curve.
    columns:
      - name: database_id
        description: The held-out database; null if there is none.
        config: *key
      - {name: task_id, description: The task., config: *key}
      - {name: status, description: "`ok`, or why there is no figure.", config: *label}
      - {name: n_questions, description: "Learned predictors, plus age and sex.", config: *tally}
      - name: auroc
        description: Area under the ROC curve in the test set.
        config:
          meta:
            shared_as: lookup
            sql: >
              (select min(auroc) from predictor_curve where (database_id, task_id) =
              (own.database_id, own.task_id) and n_predictors = own.n_questions - 2)
      - name: best_auroc
        description: The highest AUROC at any size.
        config:
          meta:
            shared_as: lookup
            sql: >
              (select max(auroc) from predictor_curve where (database_id, task_id) =
              (own.database_id, own.task_id))
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: review_progress
    config: {enabled: *discovery}
    description: One row, counting the top codes by what the review has made of them.
    columns:
      - {name: n_codes, description: Top codes., config: *tally}
      - {name: n_codes_reviewed, description: Those with a decision., config: *tally}
      - {name: n_codes_unspecific, description: Those marked too vague., config: *tally}
      - name: n_codes_existing
        description: Those pointed to an existing phenotype.
        config: *tally
      - {name: n_codes_new, description: Those put in a new phenotype., config: *tally}
      - name: n_codes_covered
        description: Those that some predictor phenotype covers.
        config: *tally
      - {name: next_rank, description: The best rank with no decision., config: *tally}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: review_worksheet
    config: {enabled: *discovery}
    description: One row per top or annotated code and answer, for the reviewer.
    columns:
      - {name: rank, description: "Place by `n_smd_significant`, from 1; ties go by concept id."}
      - {name: concept_id, description: The OMOP concept.}
      - {name: concept_name, description: Its name in the vocabulary.}
      - {name: decision, description: What the reviewer decided; null if nothing yet.}
      - {name: phenotype, description: The phenotype that the reviewer named.}
      - name: include_descendants
        description: A new phenotype takes the code's descendants too, unless this is false.
      - {name: note, description: The reviewer's own words.}
      - name: covered_by
        description: Predictor phenotypes that the code can start, with their ids.
      - name: n_smd_significant
        description: Combinations of target, outcome and database with an SMD over the threshold.
      - name: n_smd_beyond_chance
        description: Those of them that are also over 1.96 standard errors.
      - {name: n_smd_negative, description: Combinations with an SMD under minus the threshold.}
      - name: top_outcomes
        description: The five outcomes with most such combinations, and how many each has.
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: sweep_pairs
    config: {enabled: *discovery}
    description: One row per discovery database, target and outcome, swept or skipped.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: target_id, description: The ingredient whose new users are the target., config: *key}
      - {name: target_name, description: Its name., config: *label}
      - {name: outcome_id, description: The outcome cohort., config: *key}
      - {name: outcome_name, description: Its name., config: *label}
      - {name: n_people, description: New users., config: *count}
      - {name: n_cases, description: Those of them with the outcome., config: *count}
      - {name: status, description: "`ok`, or why the pair is skipped.", config: *label}
      - {name: target_key, description: The target in its database., config: *key}
      - {name: pair_key, description: "The database, target and outcome.", config: *key}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: uncovered_codes
    config:
      enabled: *discovery
      meta:
        leave_out: {when: is_rare, because: no target has enough people with the code to name it}
    description: One row per top code that no predictor phenotype covers.
    columns:
      - name: rank
        description: Place by `n_smd_significant`, from 1; ties go by concept id.
        config: *tally
      - {name: concept_id, description: The OMOP concept., config: *key}
      - {name: concept_name, description: Its name in the vocabulary., config: *label}
      - name: n_smd_significant
        description: Combinations of target, outcome and database with an SMD over the threshold.
        config: *tally
      - name: top_outcomes
        description: The five outcomes with most such combinations, and how many each has.
        config: *label
      - name: decision
        description: What the reviewer decided; null if nothing yet.
        config: *label
      - name: is_rare
        description: >
          No target has as many people with it as the minimum cell count, so it is not shared.
        config: *label
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: int_candidate_values
    config: {enabled: *discovery}
    description: One row per snapshot and value that the learned set may choose from.
    columns:
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: family, description: "`demographic`, `phenotype`, `code`, `feature` or `points`."}
      - name: source_id
        description: The cohort or concept; in other families, the place in the catalogue.
      - {name: value, description: The figure.}

  - name: int_curve_designs
    config: {enabled: *discovery}
    description: One row per held-out database, task and set size.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: set_size, description: How many learned predictors were asked for.}
      - {name: n_predictors, description: "How many the model was offered, besides age and sex."}
      - {name: algorithm, description: The learner.}
      - {name: predictor_kind, description: Which predictors it is given.}
      - name: stage
        description: >
          `train`, for the test set to judge; `refit` on every label, to score the unlabelled; or
          `saved`.
      - {name: predictor_ids, description: "Those that it may use, where it is limited to a list."}
      - {name: min_predictor_people, description: Training people that a predictor needs.}
      - {name: min_cell_count, description: Smallest count that a model may give away.}
      - {name: screening_sparse_features, description: Features in the sparse LASSO.}
      - {name: screening_tuning_people, description: People used for selection and tuning.}
      - {name: status, description: "`ok`, or why it cannot be fitted."}

  - name: int_curve_fits
    config: {enabled: *discovery}
    description: >
      One row per held-out database, task and set size, holding its model and test-set AUROC.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - name: stage
        description: >
          `train`, for the test set to judge; `refit` on every label, to score the unlabelled; or
          `saved`.
      - {name: algorithm, description: The learner.}
      - {name: predictor_kind, description: Which predictors it is given.}
      - {name: status, description: "`ok`, or why there is no model."}
      - {name: state, description: "The model, as JSON."}
      - name: fit_key
        description: A hash of its data, settings and code, by which it is reused.
      - {name: threshold, description: "The risk at which it screens, if it does."}
      - {name: n_parameters, description: Coefficients that it could have chosen to estimate.}
      - name: lost_predictors
        description: It lacks predictors whose holders are hardly ever observed to the end.
      - {name: terms, description: "Its predictors, with any weights."}
      - {name: candidates, description: What cross-validation tried.}
      - {name: path, description: Coefficients by penalty.}
      - {name: left_out, description: "Features that no model may use, and why."}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
      - {name: n_people, description: People in the test set.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}
      - {name: n_people_train, description: People in the training set.}
      - {name: n_outcomes_train, description: Those of them with the outcome.}
      - {name: train_share, description: Share of the training people used.}

  - name: int_learned_order
    config: {enabled: *discovery}
    description: One row per learned predictor.
    columns:
      - {name: rank, description: "Order of choice, from 1."}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
      - name: gain
        description: >
          Variance that it adds to the log odds, averaged over tasks, less what chance would add.

  - name: int_sweep_cases
    config: {enabled: *discovery, meta: {by_database: true}}
    description: One row per target, new user and outcome entered on days 1 to 365.
    columns:
      - {name: database_id, description: The database.}
      - {name: target_key, description: The target in its database.}
      - {name: person_id, description: The person.}
      - {name: outcome_id, description: The outcome cohort.}

  - name: int_sweep_counts
    config: {enabled: *discovery, meta: {by_database: from_records}}
    description: One row per group of people and code that any of them had on days -365 to 0.
    columns:
      - {name: target_key, description: The target in its database.}
      - {name: pair_key, description: The pair whose cases are the group; null for all new users.}
      - {name: concept_id, description: The OMOP concept.}
      - {name: n_people, description: People in the group with the code.}

  - name: int_sweep_entries
    config: {enabled: *discovery, meta: {by_database: true}}
    description: One row per target and new user with 365 days of prior observation.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: target_key, description: The target in its database.}
      - {name: index_date, description: First exposure ever.}
      - {name: risk_end, description: "Day 365, or the end of observation if earlier."}

  - name: int_sweep_signals
    config: {enabled: *discovery}
    description: One row per swept pair and code whose SMD passes the threshold in either direction.
    columns:
      - {name: pair_key, description: "The database, target and outcome."}
      - {name: concept_id, description: The OMOP concept.}
      - {name: is_positive, description: Cases have the code more often.}
      - {name: is_beyond_chance, description: The SMD is over 1.96 standard errors above 0.}

  - name: int_sweep_targets
    config: {enabled: *discovery}
    description: One row per discovery database and target ingredient.
    columns:
      - {name: database_id, description: The database.}
      - {name: target_id, description: The ingredient whose new users are the target.}
      - {name: target_name, description: Its name.}
      - {name: target_key, description: The target in its database.}

  - name: int_worksheet_file
    config: {enabled: *discovery}
    description: One row, for the worksheet written to the output folder.
    columns:
      - {name: file_name, description: The file.}
