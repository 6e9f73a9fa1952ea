models:
  - name: screening_at_guideline_volume
    description: >
      One row per database, guideline and model, where the model sends as many people for a test as
      the guideline does.
    columns:
      - {name: database_id, description: The database.}
      - {name: guideline_id, description: The guideline.}
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - {name: share_screened, description: Share of people sent.}
      - {name: sensitivity, description: Share of cases sent for a test.}
      - {name: guideline_sensitivity, description: The guideline's own sensitivity.}
      - {name: tests_per_case, description: People sent for each case found.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_attrition
    description: One row per CDM database and step to the screening population.
    columns:
      - {name: database_id, description: The database.}
      - {name: step, description: "Order of the rule, from 1."}
      - {name: description, description: Who is kept.}
      - {name: n_people, description: People left after this step.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_by_knowledge
    description: >
      One row per database, model and quarter of the test people by how much is known of them.
    columns:
      - {name: database_id, description: The database.}
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - {name: quarter, description: "From 1, who have the fewest values."}
      - {name: n_people, description: Test people.}
      - {name: n_outcomes, description: Those of them with diabetes.}
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}
      - {name: share_known, description: Mean share of features known.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_candidates
    config: {meta: {by_database: true}}
    description: >
      One row per database and person with an outpatient visit, with the reason for any exclusion.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: "365 days after the first such visit."}
      - {name: was_tested, description: Had a screening test within the horizon.}
      - {name: has_diagnosis, description: Was diagnosed within the horizon.}
      - {name: has_lab_result, description: Had diagnostic lab values within the horizon.}
      - name: excluded_at_step
        description: The step of attrition that removed the person; null if none did.

  - name: screening_guideline_points
    config: {meta: {by_database: true}}
    description: One row per screening patient and guideline.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: model_id, description: The guideline.}
      - {name: has_diabetes, description: The label; null if the person is only to be scored.}
      - {name: is_test, description: In the test set; null with no label.}
      - {name: points, description: Points by its rules.}
      - {name: should_screen, description: The person should be tested.}
      - {name: has_inputs, description: Everything that it requires is known.}
      - {name: score, description: What its AUROC ranks by.}

  - name: screening_hidden_values
    description: One row per database, model, and way and share of hiding test people's values.
    columns:
      - {name: database_id, description: The database.}
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - name: mechanism
        description: "`none`, `completely_at_random`, `at_random` or `not_at_random`."
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}
      - {name: share_hidden, description: Share of known values hidden; age and sex never are.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_labels
    description: One row per database and screening patient.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: has_diabetes, description: The label; null if the person is only to be scored.}
      - {name: is_test, description: In the test set; null with no label.}
      - {name: refit_fold, description: "Cross-validation fold, for test people too."}
      - {name: draw, description: "Place in the seeded order, from 0 to 1."}

  - name: screening_lasso_path
    description: One row per database, penalty and non-zero term of the LASSO on the training set.
    columns:
      - {name: database_id, description: The database.}
      - {name: penalty, description: Penalty on the summed log-likelihood.}
      - {name: entry_order, description: "When the term entered the path, from 1."}
      - {name: feature_id, description: The feature.}
      - {name: term, description: "`value`, `missing`, or a level."}
      - {name: coefficient, description: Log odds for one standard deviation of the term.}
      - {name: odds_ratio_per_sd, description: Odds ratio for one standard deviation of the term.}
      - name: odds_ratio_per_unit
        description: Odds ratio for one unit, or for having the level.
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_missingness
    description: One row per database and feature, over all labelled people.
    columns:
      - {name: database_id, description: The database.}
      - {name: feature_id, description: The feature.}
      - {name: feature_name, description: The feature in words.}
      - {name: left_out_because, description: "Why no model uses it, if so."}
      - {name: n_people_known, description: People who have a value.}
      - {name: n_cases_known, description: Cases among them.}
      - {name: n_people_missing, description: People who have none.}
      - {name: n_cases_missing, description: Cases among them.}
      - {name: share_missing, description: Their share.}
      - {name: risk_if_known, description: Share of cases where it is known.}
      - {name: risk_if_missing, description: Share of cases where it is missing.}
      - name: odds_ratio_if_missing
        description: Odds of diabetes where it is missing, over the odds where it is known.
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_model_features
    description: >
      One row per database, stage, fitted model and feature that it uses; for a LASSO, per term.
    columns:
      - {name: database_id, description: The database.}
      - name: stage
        description: >
          `train` for the models that the test set judges; `refit` for those that score unlabelled
          people.
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - {name: feature_id, description: The feature.}
      - {name: term, description: "`value`, `missing`, or a level."}
      - {name: coefficient, description: Log odds for one standard deviation of the term.}
      - {name: odds_ratio_per_sd, description: Odds ratio for one standard deviation of the term.}
      - name: odds_ratio_per_unit
        description: Odds ratio for one unit, or for having the level.
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_next_item
    description: One row per test or unlabelled patient and missing item, best first.
    columns:
      - {name: database_id, description: The database.}
      - {name: item, description: The feature to find out.}
      - {name: person_id, description: The person.}
      - {name: rank, description: "Place by `bits_per_cost`, from 1."}
      - {name: risk, description: "Current risk, by `joint_bayes`."}
      - name: expected_bits
        description: Expected information about diabetes, given what is known.
      - {name: cost, description: What it costs to find out.}
      - {name: bits_per_cost, description: That information over the cost.}
      - name: chance_decision_changes
        description: Probability that the answer would change `should_screen`.
      - {name: should_screen, description: That risk is at or above the model's threshold.}
      - {name: is_test, description: "A test patient, not an unlabelled one."}

  - name: screening_performance
    description: >
      One row per database and model, guideline or single factor, judged on the test set. A factor
      is judged on the people who have it.
    columns:
      - {name: database_id, description: The database.}
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - {name: model_name, description: It in words.}
      - {name: model_kind, description: "`model`, `guideline` or `factor`."}
      - {name: status, description: "`ok`, or why there is no figure."}
      - {name: n_people, description: Test people.}
      - {name: n_outcomes, description: Those of them with diabetes.}
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}
      - {name: availability, description: Share of test people to whom it can be applied.}
      - name: threshold
        description: The risk or value at which it screens, set on the training people.
      - {name: direction, description: Which side of the threshold is screened.}
      - {name: n_people_screened, description: People sent for a test.}
      - {name: n_cases_found, description: Cases among them.}
      - {name: sensitivity, description: Share of cases sent for a test.}
      - {name: specificity, description: Share of non-cases not sent.}
      - {name: share_screened, description: Share of people sent.}
      - {name: tests_per_case, description: People sent for each case found.}
      - name: false_alarms_at_80
        description: Share of non-cases sent when 80% of cases are; null if that takes everyone.
      - {name: contains, description: Guidelines all of whose people this one screens too.}
      - {name: n_features, description: Features that a fitted model uses.}
      - name: sensitivity_all_labelled
        description: A guideline's sensitivity in all labelled people.
      - {name: specificity_all_labelled, description: Its specificity in them.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_predictions
    description: >
      One row per model or guideline and test or unlabelled patient. Unlabelled patients are scored
      by models refitted on every label.
    columns:
      - {name: database_id, description: The database.}
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - {name: person_id, description: The person.}
      - name: risk
        description: Probability of diabetes; for a guideline, 1 if it says to screen and 0 if not.
      - {name: should_screen, description: The person should be tested.}
      - {name: is_test, description: "A test patient, not an unlabelled one."}
      - name: has_inputs
        description: False where a guideline lacks a value that it needs, such as age.

  - name: screening_reveal_curves
    description: >
      One row per database, order and number of items revealed after age and sex, at equal costs.
    columns:
      - {name: database_id, description: The database.}
      - name: item_order
        description: Each patient's `own`, the `best_fixed` on the training set, or `random`.
      - {name: n_items, description: Items revealed.}
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_roc
    description: >
      One row per database, model and step of its test-set ROC curve. Steps are wide enough to hold
      no small count.
    columns:
      - {name: database_id, description: The database.}
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - name: threshold
        description: The risk, points or value; null where everyone is screened.
      - {name: n_people_screened, description: People sent for a test.}
      - {name: n_cases_found, description: Cases among them.}
      - {name: sensitivity, description: Share of cases sent for a test.}
      - {name: specificity, description: Share of non-cases not sent.}
      - {name: share_screened, description: Share of people sent.}
      - {name: tests_per_case, description: People sent for each case found.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_summary
    description: One row per database with screening patients.
    columns:
      - {name: database_id, description: The database.}
      - {name: n_people, description: Labelled people.}
      - {name: n_cases, description: Those of them with diabetes.}
      - {name: n_people_unlabelled, description: People only to be scored.}
      - name: n_people_tested
        description: People with a screening test within the horizon; null for a flat table.
      - name: n_cases_diagnosed
        description: Cases with a diagnosis; the rest have only lab values.
      - name: share_tested
        description: Share ever tested. The untested count as healthy unless diagnosed.
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: screening_value_checks
    description: One row per database, quantity, and what became of its records.
    columns:
      - {name: database_id, description: The database.}
      - {name: quantity, description: The measured quantity.}
      - {name: fate, description: "`used`, `no value`, `unknown unit` or `impossible value`."}
      - {name: n_records, description: Records.}
      - {name: n_people, description: People who have them.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: int_screening_assessments
    description: One row per fitted screening model, holding its assessment on the test set.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: sample, description: "`test`, `train` or `external`."}
      - {name: status, description: "`ok`, or why there is no figure."}
      - {name: missing_predictors, description: "Their ids, separated by spaces."}
      - {name: n_people, description: People in the group.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: n_predictors, description: Predictors that the model uses.}
      - {name: n_predictors_missing, description: Those of them that no one here has.}
      - {name: metrics, description: Summary figures.}
      - {name: thresholds, description: Counts by threshold.}
      - {name: calibration, description: Calibration bins.}
      - {name: differences, description: Paired differences in AUROC.}
      - {name: recalibrations, description: What recalibrating gives.}

  - name: int_screening_cdm_values
    config: {meta: {by_database: true}}
    description: One row per CDM screening patient and feature whose value is known.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: feature_id, description: The feature.}
      - {name: value, description: "Its value, if it is a number or a flag."}
      - {name: level, description: "Its level, if it is a category."}

  - name: int_screening_concepts
    description: One row per database, screening concept set and member concept.
    columns:
      - {name: database_id, description: The database.}
      - {name: concept_set_id, description: The concept set.}
      - {name: level, description: "The level that it means, in a category."}
      - name: as_family_history
        description: It counts only as the value of a family-history record.
      - {name: concept_id, description: The OMOP concept.}

  - name: int_screening_evaluations
    description: One row per database whose test set has cases and non-cases, holding its figures.
    columns:
      - {name: database_id, description: The database.}
      - {name: performance, description: By model.}
      - {name: roc, description: By model and threshold.}
      - {name: at_volume, description: By model and guideline.}
      - {name: by_knowledge, description: By model and how much is known.}
      - {name: hidden, description: By model and way of hiding values.}
      - {name: assessments, description: "By model, as for the study."}
      - {name: revealed, description: By order and number of items.}

  - name: int_screening_external
    description: One row per screening model and other database, holding its assessment there.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: sample, description: "`test`, `train` or `external`."}
      - {name: status, description: "`ok`, or why there is no figure."}
      - {name: missing_predictors, description: "Their ids, separated by spaces."}
      - {name: n_people, description: People in the group.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: n_predictors, description: Predictors that the model uses.}
      - {name: n_predictors_missing, description: Those of them that no one here has.}
      - {name: metrics, description: Summary figures.}
      - {name: thresholds, description: Counts by threshold.}
      - {name: calibration, description: Calibration bins.}
      - {name: differences, description: Paired differences in AUROC.}
      - {name: recalibrations, description: What recalibrating gives.}

  - name: int_screening_features
    description: One row per database and feature that models may use.
    columns:
      - {name: database_id, description: The database.}
      - {name: feature_id, description: The feature.}
      - {name: feature_name, description: The feature in words.}
      - {name: kind, description: "`number`, `flag` or `category`."}
      - {name: levels, description: "A category's levels, in order."}
      - {name: cost, description: What it costs to find out.}

  - name: int_screening_fits
    description: One row per database and stage, holding its fitted models.
    columns:
      - {name: database_id, description: The database.}
      - name: stage
        description: >
          `train` for the models that the test set judges; `refit` for those that score unlabelled
          people.
      - {name: status, description: "`ok`, or why there are none."}
      - {name: models, description: "The models, as JSON."}
      - {name: factors, description: "Each single factor's direction and threshold, as JSON."}
      - {name: fixed_order, description: "The best fixed order of items, as JSON."}
      - {name: lasso_path, description: Coefficients by penalty.}
      - {name: inputs, description: What each model uses.}
      - {name: left_out, description: "Features that no model may use, and why."}
      - {name: fit_key, description: "A hash of its data, settings and code, by which it is reused."}

  - name: int_screening_index
    description: One row per database and person with an outpatient visit.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: "365 days after the first such visit."}
      - {name: period_end, description: End of that visit's observation period.}

  - name: int_screening_jobs
    description: One row per database and stage to fit, with the settings.
    columns:
      - {name: database_id, description: The database.}
      - name: stage
        description: >
          `train` for the models that the test set judges; `refit` for those that score unlabelled
          people.
      - {name: status, description: "`ok`, or why it cannot be fitted."}
      - {name: min_predictor_people, description: Training people that a predictor needs.}
      - {name: min_cell_count, description: Smallest count that a model may give away.}
      - {name: screening_sensitivity, description: Sensitivity that thresholds aim for.}
      - name: screening_risk_threshold
        description: A fixed risk at which to screen; null to learn one.
      - {name: screening_sparse_features, description: Features in the sparse LASSO.}
      - {name: screening_tuning_people, description: People used for selection and tuning.}

  - name: int_screening_models
    description: One row per database or saved file, holding the screening models to keep or apply.
    columns:
      - {name: database_id, description: The database.}
      - {name: models, description: "The models, as JSON."}
      - {name: is_saved, description: It comes from a saved file.}

  - name: int_screening_problems
    description: One row per mistake in the screening seeds or settings. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_screening_records
    config: {meta: {by_database: true}}
    description: One row per record and screening concept set that it belongs to.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: concept_set_id, description: The concept set.}
      - {name: domain, description: The kind of record.}
      - {name: day_number, description: Days from index.}
      - name: diagnostic_value
        description: The value that means diabetes, if this is a screening test.
      - {name: quantity, description: "Its value in the common unit, if it is possible."}
      - {name: fate, description: "`used`, `no value`, `unknown unit` or `impossible value`."}

  - name: int_screening_risks
    description: One row per fitted model and test or unlabelled patient.
    columns:
      - {name: database_id, description: The database.}
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - {name: person_id, description: The person.}
      - {name: risk, description: Probability of diabetes.}
      - {name: should_screen, description: The person should be tested.}
      - {name: is_test, description: In the test set.}

  - name: int_screening_scorers
    description: One row per database and stage, holding the models that score its patients.
    columns:
      - {name: database_id, description: The database.}
      - name: stage
        description: "`train` scores the test set, `refit` the unlabelled, and `saved` everyone."
      - {name: models, description: "The models, as JSON."}

  - name: int_screening_values
    description: One row per screening patient, from any input, and feature whose value is known.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: feature_id, description: The feature.}
      - {name: value, description: "Its value, if it is a number or a flag."}
      - {name: level, description: "Its level, if it is a category."}
