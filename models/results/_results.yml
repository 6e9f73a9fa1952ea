models:
  - name: attrition
    description: One row per database, task and step from the target cohort to the study population.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: step, description: "Order of the rule, from 1."}
      - {name: description, description: Who is kept.}
      - {name: n_people, description: People left after this step.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: baseline
    description: >
      One row per fitted task in a database and characteristic, in cases and in the others.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: characteristic_id, description: "A sex, an age group or a phenotype."}
      - {name: characteristic, description: It in words.}
      - {name: n_cases_with, description: Cases who have it.}
      - {name: n_people_other_with, description: Others who have it.}
      - {name: n_cases, description: Cases.}
      - {name: n_people_other, description: Others.}
      - {name: share_of_cases, description: Share of cases who have it.}
      - {name: share_of_others, description: Share of others who have it.}
      - {name: smd, description: "Standardised mean difference, cases minus others."}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: data_checks
    description: One row per database and finding that could bend its results.
    columns:
      - {name: database_id, description: The database.}
      - {name: check_id, description: The check.}
      - {name: severity, description: "`warning` if it could bend the results; otherwise `note`."}
      - {name: n_rows, description: Rows or concepts affected.}
      - {name: message, description: What was found.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: design_comparison
    description: One row per database and task, with the designs' test-set AUROCs side by side.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: status, description: "`ok`, or why a figure is missing."}
      - {name: n_people, description: People in the test set.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: age_sex_lr, description: AUROC of LASSO on age and sex.}
      - {name: constrained_lr, description: AUROC of LASSO with the phenotypes.}
      - {name: constrained_gbm, description: AUROC of XGBoost with the phenotypes.}
      - {name: all_codes_lr, description: AUROC of LASSO with every code.}
      - name: empty_designs
        description: Designs that kept no predictor, whose AUROC is therefore 0.5.
      - {name: score_id, description: "The task's existing score; the best, if it has several."}
      - {name: existing_score, description: AUROC of that score.}
      - {name: constrained_minus_all_codes, description: "`constrained_lr` minus `all_codes_lr`."}
      - {name: constrained_minus_score, description: "`constrained_lr` minus `existing_score`."}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: design_differences
    description: One row per model and other model, score or guideline on the same test set.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: reference_id, description: What it is compared with.}
      - {name: difference, description: Its AUROC minus the reference's.}
      - {name: lower, description: Lower end of the paired 95% DeLong interval.}
      - {name: upper, description: Upper end.}
      - name: p_value
        description: Two-sided, for no difference; not adjusted for the number of comparisons.
      - {name: is_as_good, description: The whole interval lies above minus `auroc_margin`.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: external_recalibration
    description: >
      One row per frozen model, other database and way of recalibrating it there. These are fitted
      and judged on the same people, so they flatter.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - name: method
        description: "`in_the_large`, `weak`, or `refit` of a LASSO's own predictors."
      - {name: intercept, description: New log odds are this plus `slope` times the old.}
      - {name: slope, description: See `intercept`.}
      - {name: auroc, description: AUROC afterwards.}
      - {name: brier, description: Mean squared error of the risks.}
      - {name: e_avg, description: Mean distance of the risks from a smooth calibration curve.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: external_validation
    description: >
      One row per frozen model and other database, judged on that database's whole study population.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - {name: database_id, description: The database in which it is applied.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: status, description: "`ok`, or why there is no figure."}
      - {name: n_people, description: People there.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: n_predictors, description: Predictors that the model uses.}
      - {name: n_predictors_missing, description: Those of them that no one here has.}
      - {name: missing_predictors, description: "Their ids, separated by spaces."}
      - {name: auroc, description: Area under the ROC curve.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}
      - name: calibration_in_the_large
        description: Shift in log odds that would make the mean risk right.
      - name: calibration_in_the_large_lower
        description: Lower end of the 95% interval of `calibration_in_the_large`.
      - {name: calibration_in_the_large_upper, description: Upper end.}
      - name: calibration_slope
        description: Slope of the outcome on the predicted log odds; 1 is perfect.
      - name: calibration_slope_lower
        description: Lower end of the 95% interval of `calibration_slope`.
      - {name: calibration_slope_upper, description: Upper end.}
      - {name: auprc, description: Area under the precision-recall curve.}
      - {name: brier, description: Mean squared error of the risks.}
      - {name: mean_risk, description: Mean predicted risk.}
      - {name: observed_risk, description: Share with the outcome.}
      - {name: e_avg, description: Mean distance of the risks from a smooth calibration curve.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: gbm_importance
    description: One row per XGBoost model and predictor.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
      - {name: predictor_name, description: The predictor in words.}
      - name: predictor_kind
        description: "`intercept`, `age`, `sex`, `phenotype`, `code` or `points`."
      - name: gain_share
        description: Share of the model's training gain that comes from splits on the predictor.
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: learning_curves
    description: >
      One row per database, task, design and share of the training set, when `learning_curve_steps`
      asks for them.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: status, description: "`ok`, or why there is no figure."}
      - {name: n_people_train, description: People in the training set.}
      - {name: n_outcomes_train, description: Those of them with the outcome.}
      - {name: train_share, description: Share of the training people used.}
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: model_calibration
    description: One row per model, subgroup of its test set, and bin of predicted risk.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: subgroup, description: "`all`, or a sex or age group."}
      - {name: bin, description: "From 1, the lowest risks."}
      - {name: n_people, description: People in the bin.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: mean_risk, description: Mean predicted risk.}
      - {name: observed_risk, description: Share with the outcome.}
      - {name: observed_risk_lower, description: Lower end of the 95% interval of `observed_risk`.}
      - {name: observed_risk_upper, description: Upper end.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: model_coefficients
    description: >
      One row per logistic model and predictor, intercept included. Every phenotype is listed; any
      other predictor only if its coefficient is not 0.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
      - {name: predictor_name, description: The predictor in words.}
      - name: predictor_kind
        description: "`intercept`, `age`, `sex`, `phenotype`, `code` or `points`."
      - name: coefficient
        description: >
          Log odds ratio, shrunk by the LASSO. The references are men and the commonest age bin.
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: model_metrics
    description: >
      One row per study or screening model, sample, subgroup and metric. Screening has the task id
      `diabetes_screening`.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: sample, description: "`test`, or `train` for the apparent figure."}
      - {name: subgroup, description: "`all`, or a sex or age group."}
      - {name: metric, description: The figure's name; docs/results.md defines each.}
      - {name: reason, description: Why there is no value.}
      - {name: n_people, description: People in the group.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: value, description: The figure.}
      - {name: lower, description: Lower end of its 95% interval.}
      - {name: upper, description: Upper end.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: model_performance
    description: >
      One row per database, task and design, with its test-set AUROC or the reason for none.
    data_tests:
      - unique_key: {arguments: {columns: [database_id, task_id, design_id]}}
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: design_name, description: The design in words.}
      - {name: status, description: "`ok`, or why there is no figure."}
      - {name: n_people, description: People in the test set.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}
      - name: n_predictors
        description: Predictors that the model uses; 0 means that it predicts one risk for all.
      - {name: n_people_train, description: People in the training set.}
      - {name: n_outcomes_train, description: Those of them with the outcome.}
      - {name: is_held_out, description: The database takes no part in choosing predictors.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: model_thresholds
    description: >
      One row per model, subgroup of its test set, and risk threshold. Steps are wide enough to hold
      no small count.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: subgroup, description: "`all`, or a sex or age group."}
      - {name: threshold, description: Positive at or above this risk; null where everyone is.}
      - {name: n_people, description: People in the group.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: n_people_screened, description: People who are positive.}
      - {name: n_cases_found, description: Cases among them.}
      - {name: sensitivity, description: Share of cases who are positive.}
      - {name: specificity, description: Share of non-cases who are not.}
      - {name: share_screened, description: Share who are positive.}
      - {name: tests_per_case, description: Positives for each case among them.}
      - {name: ppv, description: Share of positives who are cases.}
      - {name: npv, description: Share of negatives who are not.}
      - {name: f1, description: Harmonic mean of sensitivity and `ppv`.}
      - {name: likelihood_ratio_positive, description: Sensitivity over the false-alarm rate.}
      - {name: likelihood_ratio_negative, description: Miss rate over specificity.}
      - name: net_benefit
        description: True positives, less false ones weighted by the threshold's odds, per person.
      - {name: net_benefit_all, description: The same if everyone were positive.}
      - {name: net_benefit_lower, description: Lower end of the 95% interval of `net_benefit`.}
      - {name: net_benefit_upper, description: Upper end.}
      - {name: sensitivity_lower, description: Lower end of the 95% interval of `sensitivity`.}
      - {name: sensitivity_upper, description: Upper end.}
      - {name: specificity_lower, description: Lower end of the 95% interval of `specificity`.}
      - {name: specificity_upper, description: Upper end.}
      - {name: ppv_lower, description: Lower end of the 95% interval of `ppv`.}
      - {name: ppv_upper, description: Upper end.}
      - {name: npv_lower, description: Lower end of the 95% interval of `npv`.}
      - {name: npv_upper, description: Upper end.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: predictor_importance
    description: >
      One row per predictor, over all fitted `constrained_lr` models. A model that leaves it out
      counts as 0.
    columns:
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
      - {name: predictor_name, description: The predictor in words.}
      - name: predictor_kind
        description: "`intercept`, `age`, `sex`, `phenotype`, `code` or `points`."
      - {name: median_abs_coefficient, description: Median absolute coefficient.}
      - {name: mean_abs_coefficient, description: Mean absolute coefficient.}
      - {name: n_nonzero, description: Models in which it is not 0.}
      - {name: n_models, description: Fitted `constrained_lr` models.}
      - {name: is_synthetic, description: Some of those models come from synthetic data.}

  - name: study_settings
    description: One row, with the settings of this build.
    columns:
      - {name: prior_observation_days, description: Days of observation needed before index.}
      - name: prior_outcome_days
        description: How far before index an outcome excludes; null is any time.
      - {name: min_days_at_risk, description: Observed days needed in the risk window.}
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
      - {name: screening_sample_size, description: Most people of a CDM kept for screening; null is all.}
      - {name: screening_abnormal_results, description: Diagnostic results that make a case.}
      - {name: screening_sensitivity, description: Sensitivity that thresholds aim for.}
      - name: screening_risk_threshold
        description: A fixed risk at which to screen; null to learn one.
      - {name: screening_sparse_features, description: Features in the sparse LASSO.}
      - {name: screening_tuning_people, description: People used for selection and tuning.}
      - {name: min_cell_count, description: Smallest count that shared results show.}
      - {name: curve_sizes, description: Sizes of the learned set that the curve shows.}
      - {name: predictor_set, description: The set of phenotypes that constrained designs use.}

  - name: task_summary
    description: One row per database and task, describing its whole study population.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: task_name, description: The task in words.}
      - {name: risk_start_day, description: First day at risk.}
      - {name: risk_end_day, description: Last day at risk.}
      - {name: n_people, description: "People, training and test."}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - name: share_censored
        description: Share whose observation ended inside the risk window with no outcome.
      - {name: crude_risk, description: Outcomes over people.}
      - name: kaplan_meier_risk
        description: >
          Risk by the last day, allowing for censoring. Death censors like any other loss.
      - {name: status, description: "`ok`, or why no model is fitted."}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: tuning_trace
    description: One row per model and candidate of its cross-validation.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: penalty, description: "LASSO penalty, on the summed log-likelihood."}
      - {name: max_depth, description: XGBoost tree depth.}
      - {name: learning_rate, description: XGBoost learning rate.}
      - {name: n_trees, description: Best number of trees at that depth and rate.}
      - name: held_out_log_loss
        description: >
          Mean negative log-likelihood of held-out training people; null for an XGBoost candidate
          that was dropped on its results at faster rates.
      - {name: is_chosen, description: The final model was refitted with this candidate.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: int_person_checks
    description: One row per database and finding about its people and observation periods.
    columns:
      - {name: database_id, description: The database.}
      - {name: check_id, description: The check.}
      - {name: severity, description: "`warning` if it could bend the results; otherwise `note`."}
      - {name: n_rows, description: Rows or concepts affected.}
      - {name: message, description: What was found.}

  - name: int_predictor_checks
    description: One row per database and finding about its predictors.
    columns:
      - {name: database_id, description: The database.}
      - {name: check_id, description: The check.}
      - {name: severity, description: "`warning` if it could bend the results; otherwise `note`."}
      - {name: n_rows, description: Rows or concepts affected.}
      - {name: message, description: What was found.}

  - name: int_record_counts
    config: {meta: {by_database: true}}
    description: One row per database, domain and concept, counting its records and their faults.
    columns:
      - {name: database_id, description: The database.}
      - {name: domain, description: The kind of record.}
      - {name: concept_id, description: The OMOP concept.}
      - {name: n_rows, description: Records.}
      - {name: n_incomplete, description: Those with no person or no date.}
      - {name: n_unobserved, description: Others that lie outside every observation period.}
      - {name: n_reversed, description: Those that end before they start.}

  - name: int_repeated_ids
    config: {meta: {by_database: true}}
    description: One row per database and domain in which records share an id.
    columns:
      - {name: database_id, description: The database.}
      - {name: domain, description: The kind of record.}
      - {name: n_rows, description: Records beyond the first with each id.}

  - name: int_saved_model_checks
    description: One row per database and finding about the saved models applied to it.
    columns:
      - {name: database_id, description: The database.}
      - {name: check_id, description: The check.}
      - {name: severity, description: "`warning` if it could bend the results; otherwise `note`."}
      - {name: n_rows, description: Rows or concepts affected.}
      - {name: message, description: What was found.}
