anchors:
  - &screening "{{ 'screening' in var('parts') }}"
  - &coefficient {meta: {shared_as: coefficient}}
  - &class_weight {meta: {shared_as: statistic, digits: 2}}
  - &count {meta: {shared_as: count}}
  - &key {meta: {shared_as: key}}
  - &label {meta: {shared_as: label}}
  - &member_count {meta: {shared_as: member_count}}
  - &site_only {meta: {shared_as: site_only}}
  - &statistic {meta: {shared_as: statistic}}
  - &status {meta: {shared_as: status}}
  - &tally {meta: {shared_as: tally}}
  - &threshold {meta: {shared_as: threshold}}

models:
  - name: screening_at_guideline_volume
    config: {enabled: *screening, meta: {group: [n_people, n_outcomes]}}
    description: >
      One row per database, guideline and model, where the model sends as many people for a test as
      the guideline does.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: guideline_id, description: The guideline., config: *key}
      - name: model_id
        description: A fitted model, a guideline, or `factor:` and a feature.
        config: *key
      - {name: n_people, description: People in the test set., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - name: n_outcomes_weighted
        description: The cases that there would be had no one left early; the rates come from these.
        config:
          meta: {shared_as: count, at_most: n_people, blank_with: n_outcomes}
      - {name: case_weight, description: As in `model_thresholds`., config: *class_weight}
      - {name: non_case_weight, description: As in `model_thresholds`., config: *class_weight}
      - name: n_cases_by_guideline
        description: Cases that the guideline sends.
        config: {meta: {shared_as: count, part_of: n_outcomes_weighted, weight: case_weight}}
      - name: n_people_other_by_guideline
        description: Non-cases that it sends.
        config:
          meta: {shared_as: count, part_of: n_people - n_outcomes_weighted, weight: non_case_weight}
      - name: n_cases_found
        description: >
          Cases that the model sends; tied people are taken at random, so it may be a fraction.
        config: {meta: {shared_as: count, part_of: n_outcomes_weighted, weight: case_weight}}
      - name: n_people_screened
        description: People that each sends.
        config:
          meta: {shared_as: formula, sql: n_cases_by_guideline + n_people_other_by_guideline}
      - name: share_screened
        description: Share of people sent.
        config: {meta: {shared_as: rate, part: n_people_screened, whole: n_people}}
      - name: sensitivity
        description: Share of cases sent for a test.
        config: {meta: {shared_as: rate, part: n_cases_found, whole: n_outcomes_weighted}}
      - name: guideline_sensitivity
        description: The guideline's own sensitivity.
        config: {meta: {shared_as: rate, part: n_cases_by_guideline, whole: n_outcomes_weighted}}
      - name: tests_per_case
        description: People sent for each case found.
        config: {meta: {shared_as: rate, part: n_people_screened, whole: n_cases_found}}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_attrition
    config: {enabled: *screening}
    description: One row per CDM database and step to the screening population.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: step, description: "Order of the rule, from 1.", config: *key}
      - {name: description, description: Who is kept., config: *label}
      - {name: n_people, description: People left after this step., config: *count}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_by_knowledge
    config:
      enabled: *screening
      meta: {group: [n_people, n_outcomes], family: "database_id, model_id", member: quarter}
    description: >
      One row per database, model and quarter of the test people by how much is known of them.
    columns:
      - {name: database_id, description: The database., config: *key}
      - name: model_id
        description: A fitted model, a guideline, or `factor:` and a feature.
        config: *key
      - {name: quarter, description: "From 1, who have the fewest values.", config: *key}
      - {name: n_people, description: Test people., config: *member_count}
      - name: n_outcomes
        description: Those of them with diabetes.
        config: {meta: {shared_as: member_count, at_most: n_people}}
      - name: auroc
        description: Area under the ROC curve in the test set.
        config: {meta: {shared_as: statistic, gives_no_count: true}}
      - name: auroc_lower
        description: Lower end of its 95% DeLong interval.
        config: {meta: {shared_as: statistic, gives_no_count: true}}
      - name: auroc_upper
        description: Upper end of that interval.
        config: {meta: {shared_as: statistic, gives_no_count: true}}
      - name: share_known
        description: Mean share of features known.
        config: {meta: {shared_as: statistic, gives_no_count: true}}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_hidden_values
    config: {enabled: *screening, meta: {group: [n_people, n_outcomes]}}
    description: One row per database, model, and way and share of hiding test people's values.
    columns:
      - {name: database_id, description: The database., config: *key}
      - name: model_id
        description: A fitted model, a guideline, or `factor:` and a feature.
        config: *key
      - name: mechanism
        description: "`none`, `completely_at_random`, `at_random` or `not_at_random`."
        config: *key
      - {name: n_people, description: People in the test set., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - {name: auroc, description: Area under the ROC curve in the test set., config: *statistic}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval., config: *statistic}
      - {name: auroc_upper, description: Upper end of that interval., config: *statistic}
      - name: share_hidden
        description: Share of known values hidden; age and sex never are.
        config: *key
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_if_all_tested
    config: {enabled: *screening, meta: {group: [n_people, n_outcomes]}}
    description: >
      One row per CDM database and model or guideline, judged on the test people who were tested or
      diagnosed, weighted to stand for everyone.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: model_id, description: A fitted model or a guideline., config: *key}
      - {name: n_people, description: Test people who were tested or diagnosed., config: *count}
      - {name: n_outcomes, description: Those of them with diabetes., config: *count}
      - name: n_outcomes_weighted
        description: The cases among as many people, had everyone been tested.
        config:
          meta: {shared_as: count, at_most: n_people, blank_with: n_outcomes}
      - {name: case_weight, description: As in `model_thresholds`., config: *class_weight}
      - {name: non_case_weight, description: As in `model_thresholds`., config: *class_weight}
      - name: n_cases_found
        description: Those of them that it sends for a test.
        config: {meta: {shared_as: count, part_of: n_outcomes_weighted, weight: case_weight}}
      - name: n_false_alarms
        description: The non-cases that it sends.
        config:
          meta: {shared_as: count, part_of: n_people - n_outcomes_weighted, weight: non_case_weight}
      - {name: auroc, description: Area under the ROC curve., config: *statistic}
      - {name: auroc_lower, description: Lower end of its 95% interval., config: *statistic}
      - {name: auroc_upper, description: Upper end of that interval., config: *statistic}
      - name: observed_risk
        description: The risk of diabetes, found or not.
        config: {meta: {shared_as: rate, part: n_outcomes_weighted, whole: n_people}}
      - name: sensitivity
        description: Share of cases sent for a test.
        config: {meta: {shared_as: rate, part: n_cases_found, whole: n_outcomes_weighted}}
      - name: specificity
        description: Share of non-cases not sent.
        config:
          meta:
            shared_as: rate
            part: n_people - n_outcomes_weighted - n_false_alarms
            whole: n_people - n_outcomes_weighted
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_labels
    config: {enabled: *screening}
    description: One row per database and screening patient.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: has_diabetes, description: The label; null if the person is only to be scored.}
      - {name: is_test, description: In the test set; null with no label.}
      - {name: refit_fold, description: "Cross-validation fold, for test people too."}
      - {name: draw, description: "Place in the seeded order, from 0 to 1."}

  - name: screening_lasso_path
    config: {enabled: *screening}
    description: One row per database, penalty and non-zero term of the LASSO on the training set.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: penalty, description: Penalty on the summed log-likelihood., config: *coefficient}
      - {name: entry_order, description: "When the term entered the path, from 1.", config: *tally}
      - {name: feature_id, description: The feature., config: *key}
      - {name: term, description: "`value`, `missing`, or a level.", config: *key}
      - name: coefficient
        description: Log odds for one standard deviation of the term.
        config: *coefficient
      - name: odds_ratio_per_sd
        description: Odds ratio for one standard deviation of the term.
        config: *coefficient
      - name: odds_ratio_per_unit
        description: Odds ratio for one unit, or for having the level.
        config: *coefficient
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_missingness
    config: {enabled: *screening, meta: {group: [n_people, n_outcomes]}}
    description: One row per database and feature, over all labelled people.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: feature_id, description: The feature., config: *key}
      - {name: feature_name, description: The feature in words., config: *label}
      - {name: left_out_because, description: "Why no model uses it, if so.", config: *label}
      - {name: n_people, description: Labelled people., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - name: n_people_known
        description: People who have a value.
        config: {meta: {shared_as: formula, sql: n_cases_known + n_people_other_known}}
      - name: n_cases_known
        description: Cases among them.
        config: {meta: {shared_as: count, part_of: n_outcomes}}
      - name: n_people_other_known
        description: Non-cases among them.
        config: {meta: {shared_as: count, part_of: n_people - n_outcomes}}
      - name: n_people_missing
        description: People who have none.
        config: {meta: {shared_as: formula, sql: n_people - n_people_known}}
      - name: n_cases_missing
        description: Cases among them.
        config: {meta: {shared_as: formula, sql: n_outcomes - n_cases_known}}
      - name: share_missing
        description: Their share.
        config: {meta: {shared_as: rate, part: n_people_missing, whole: n_people}}
      - name: risk_if_known
        description: Share of cases where it is known.
        config:
          meta:
            shared_as: rate
            part: n_cases_known
            whole: n_people_known
            needs_many: [n_cases_known]
      - name: risk_if_missing
        description: Share of cases where it is missing.
        config:
          meta:
            shared_as: rate
            part: n_cases_missing
            whole: n_people_missing
            needs_many: [n_cases_missing]
      - name: odds_ratio_if_missing
        description: Odds of diabetes where it is missing, over the odds where it is known.
        config:
          meta:
            shared_as: rate
            part: n_cases_missing * n_people_other_known
            whole: n_cases_known * (n_people_missing - n_cases_missing)
            needs_many: [n_cases_missing, n_people_other_known]
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_model_features
    config: {enabled: *screening}
    description: >
      One row per database, stage, fitted model and feature that it uses; for a LASSO, per term.
    columns:
      - {name: database_id, description: The database., config: *key}
      - name: stage
        description: >
          `train` for the models that the test set judges; `refit` for those that score unlabelled
          people.
        config: *key
      - name: model_id
        description: A fitted model, a guideline, or `factor:` and a feature.
        config: *key
      - {name: feature_id, description: The feature., config: *key}
      - {name: term, description: "`value`, `missing`, or a level.", config: *key}
      - name: coefficient
        description: Log odds for one standard deviation, or for one unit where the learner does not scale.
        config: *coefficient
      - name: odds_ratio_per_sd
        description: Odds ratio for one standard deviation of the term.
        config: *coefficient
      - name: odds_ratio_per_unit
        description: Odds ratio for one unit, or for having the level.
        config: *coefficient
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_next_item
    config: {enabled: *screening}
    description: One row per test or unlabelled patient and missing item, best first.
    columns:
      - {name: database_id, description: The database.}
      - {name: item, description: The feature to find out.}
      - {name: person_id, description: The person.}
      - {name: person_source_value, description: "A flat table's id, if it is text."}
      - {name: rank, description: "Place by `bits_per_cost`, from 1."}
      - name: risk
        description: Current risk by `joint_bayes`; if it was fitted in a CDM, of diabetes being found.
      - name: expected_bits
        description: Expected information about diabetes, given what is known.
      - {name: cost, description: What it costs to find out.}
      - {name: bits_per_cost, description: That information over the cost.}
      - name: chance_decision_changes
        description: Probability that the answer would change `should_screen`.
      - {name: should_screen, description: That risk is at or above the model's threshold.}
      - name: is_outside_fitted_ages
        description: Hardly any training people were this young, or this old.
      - {name: is_test, description: "A test patient, not an unlabelled one."}
      - {name: is_synthetic, description: "The model, or the person, comes from synthetic data."}

  - name: screening_performance
    config: {enabled: *screening, meta: {group: [n_people, n_outcomes]}}
    description: >
      One row per database and model, guideline or single factor, judged on the test set. A factor
      is judged on the people who have it.
    columns:
      - {name: database_id, description: The database., config: *key}
      - name: model_id
        description: A fitted model, a guideline, or `factor:` and a feature.
        config: *key
      - {name: model_name, description: It in words., config: *label}
      - {name: model_kind, description: "`model`, `guideline` or `factor`.", config: *label}
      - {name: status, description: "`ok`, or why there is no figure.", config: *status}
      - {name: n_people, description: Test people., config: *count}
      - {name: n_outcomes, description: Those of them with diabetes., config: *count}
      - name: n_outcomes_weighted
        description: The cases that there would be had no one left early; the rates come from these.
        config:
          meta: {shared_as: count, at_most: n_people, blank_with: n_outcomes}
      - {name: case_weight, description: As in `model_thresholds`., config: *class_weight}
      - {name: non_case_weight, description: As in `model_thresholds`., config: *class_weight}
      - {name: auroc, description: Area under the ROC curve in the test set., config: *statistic}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval., config: *statistic}
      - {name: auroc_upper, description: Upper end of that interval., config: *statistic}
      - {name: n_people_in_test_set, description: All the test people., config: *count}
      - {name: n_people_available, description: Those to whom it can be applied., config: *count}
      - name: availability
        description: Share of test people to whom it can be applied.
        config: {meta: {shared_as: rate, part: n_people_available, whole: n_people_in_test_set}}
      - name: threshold
        description: The risk or value at which it screens, set on the training people.
        config: *threshold
      - {name: direction, description: Which side of the threshold is screened., config: *label}
      - name: n_people_screened
        description: People sent for a test.
        config: {meta: {shared_as: formula, sql: n_cases_found + n_false_alarms}}
      - name: n_cases_found
        description: Cases among them.
        config: {meta: {shared_as: count, part_of: n_outcomes_weighted, weight: case_weight}}
      - name: n_false_alarms
        description: Non-cases among them.
        config:
          meta: {shared_as: count, part_of: n_people - n_outcomes_weighted, weight: non_case_weight}
      - name: sensitivity
        description: Share of cases sent for a test.
        config: {meta: {shared_as: rate, part: n_cases_found, whole: n_outcomes_weighted}}
      - name: specificity
        description: Share of non-cases not sent.
        config:
          meta:
            shared_as: rate
            part: n_people - n_outcomes_weighted - n_false_alarms
            whole: n_people - n_outcomes_weighted
      - name: share_screened
        description: Share of people sent.
        config: {meta: {shared_as: rate, part: n_people_screened, whole: n_people}}
      - name: tests_per_case
        description: People sent for each case found.
        config: {meta: {shared_as: rate, part: n_people_screened, whole: n_cases_found}}
      - name: n_false_alarms_at_80
        description: Non-cases sent when 80% of cases are.
        config:
          meta: {shared_as: count, part_of: n_people - n_outcomes_weighted, weight: non_case_weight}
      - name: false_alarms_at_80
        description: Share of non-cases sent when 80% of cases are; null if that takes everyone.
        config:
          meta:
            shared_as: formula
            sql: nullif(n_false_alarms_at_80 / nullif(n_people - n_outcomes_weighted, 0), 1)
      - {name: n_features, description: Features that a fitted model uses., config: *tally}
      - name: n_people_labelled
        description: For a guideline, all labelled people, since nothing is fitted for it.
        config: *count
      - {name: n_cases_labelled, description: "Cases among them, weighted.", config: *count}
      - name: n_cases_found_labelled
        description: Those cases that it sends.
        config: {meta: {shared_as: count, part_of: n_cases_labelled}}
      - name: n_false_alarms_labelled
        description: Their non-cases that it sends.
        config: {meta: {shared_as: count, part_of: n_people_labelled - n_cases_labelled}}
      - name: sensitivity_all_labelled
        description: A guideline's sensitivity in all labelled people.
        config: {meta: {shared_as: rate, part: n_cases_found_labelled, whole: n_cases_labelled}}
      - name: specificity_all_labelled
        description: Its specificity in them.
        config:
          meta:
            shared_as: rate
            part: n_people_labelled - n_cases_labelled - n_false_alarms_labelled
            whole: n_people_labelled - n_cases_labelled
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_predictions
    config: {enabled: *screening}
    description: >
      One row per model or guideline and test or unlabelled patient. Unlabelled patients are scored
      by models refitted on every label.
    columns:
      - {name: database_id, description: The database.}
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - {name: person_id, description: The person.}
      - {name: person_source_value, description: "A flat table's id, if it is text."}
      - name: risk
        description: Probability of `risk_is_of`; for a guideline, 1 if it says to screen and 0 if not.
      - name: risk_is_of
        description: >
          `diabetes being found` for a model fitted in a CDM, where the untested count as healthy;
          `diabetes` for one fitted on a flat table; null for a guideline.
      - {name: should_screen, description: The person should be tested.}
      - {name: is_test, description: "A test patient, not an unlabelled one."}
      - name: has_inputs
        description: False where a guideline lacks a value that it needs, such as age.
      - name: is_outside_fitted_ages
        description: Hardly any training people were this young, or this old.
      - {name: is_synthetic, description: "The model, or the person, comes from synthetic data."}

  - name: screening_reveal_curves
    config: {enabled: *screening, meta: {group: [n_people, n_outcomes]}}
    description: >
      One row per database, order and number of items revealed after age and sex, at equal costs.
    columns:
      - {name: database_id, description: The database., config: *key}
      - name: item_order
        description: Each patient's `own`, the `best_fixed` on the training set, or `random`.
        config: *key
      - {name: n_items, description: Items revealed., config: *key}
      - {name: n_people, description: People in the test set., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - {name: auroc, description: Area under the ROC curve in the test set., config: *statistic}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_roc
    config: {enabled: *screening, meta: {group: [n_people, n_outcomes], is_curve: true}}
    description: One row per database, model and round threshold of its test-set ROC curve.
    columns:
      - {name: database_id, description: The database., config: *key}
      - name: model_id
        description: A fitted model, a guideline, or `factor:` and a feature.
        config: *key
      - name: threshold
        description: The risk, points or value; null where everyone is screened.
        config: *threshold
      - {name: n_people, description: People in the test set., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - name: n_outcomes_weighted
        description: The cases that there would be had no one left early; the rates come from these.
        config:
          meta: {shared_as: count, at_most: n_people, blank_with: n_outcomes}
      - {name: case_weight, description: As in `model_thresholds`., config: *class_weight}
      - {name: non_case_weight, description: As in `model_thresholds`., config: *class_weight}
      - name: n_people_screened
        description: People sent for a test.
        config: {meta: {shared_as: formula, sql: n_cases_found + n_false_alarms}}
      - name: n_cases_found
        description: Cases among them.
        config: {meta: {shared_as: count, part_of: n_outcomes_weighted, weight: case_weight}}
      - name: n_false_alarms
        description: Non-cases among them.
        config:
          meta: {shared_as: count, part_of: n_people - n_outcomes_weighted, weight: non_case_weight}
      - name: sensitivity
        description: Share of cases sent for a test.
        config: {meta: {shared_as: rate, part: n_cases_found, whole: n_outcomes_weighted}}
      - name: specificity
        description: Share of non-cases not sent.
        config:
          meta:
            shared_as: rate
            part: n_people - n_outcomes_weighted - n_false_alarms
            whole: n_people - n_outcomes_weighted
      - name: share_screened
        description: Share of people sent.
        config: {meta: {shared_as: rate, part: n_people_screened, whole: n_people}}
      - name: tests_per_case
        description: People sent for each case found.
        config: {meta: {shared_as: rate, part: n_people_screened, whole: n_cases_found}}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_summary
    config: {enabled: *screening}
    description: One row per database with screening patients.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: n_people, description: Labelled people., config: *count}
      - {name: n_cases, description: Those in whom diabetes was found., config: *count}
      - {name: n_people_unlabelled, description: People only to be scored., config: *count}
      - name: n_people_tested
        description: People with a screening test within the horizon; null for a flat table.
        config: {meta: {shared_as: count, part_of: n_people}}
      - name: n_cases_diagnosed
        description: Cases with a diagnosis; the rest have only lab values.
        config: {meta: {shared_as: count, part_of: n_cases}}
      - name: share_tested
        description: Share ever tested. The untested count as healthy unless diagnosed.
        config: {meta: {shared_as: rate, part: n_people_tested, whole: n_people}}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: screening_value_checks
    config: {enabled: *screening}
    description: One row per database, quantity, and what became of its records.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: quantity, description: The measured quantity., config: *key}
      - name: fate
        description: >
          `used`; with no unit, `unit inferred` (and used) or `ambiguous unit`; `no value`,
          `unknown unit` or `impossible value`.
        config: *key
      - name: n_records
        description: Records.
        config: {meta: {shared_as: count, needs_many: [n_people]}}
      - {name: n_people, description: People who have them., config: *count}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: int_screening_evaluations
    config: {enabled: *screening}
    description: One row per database whose test set has cases and non-cases, holding its figures.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: performance, description: By model.}
      - {name: if_all_tested, description: "By model, weighted for the chance of a test."}
      - {name: roc, description: By model and threshold.}
      - {name: at_volume, description: By model and guideline.}
      - {name: by_knowledge, description: By model and how much is known.}
      - {name: hidden, description: By model and way of hiding values.}
      - {name: differences, description: Paired differences in AUROC.}
      - {name: revealed, description: By order and number of items.}
