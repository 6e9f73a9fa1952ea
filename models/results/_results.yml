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
    description: One row per model and candidate that cross-validation tried.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: penalty, description: "LASSO penalty, on the summed log-likelihood."}
      - {name: max_depth, description: XGBoost tree depth.}
      - {name: learning_rate, description: XGBoost learning rate.}
      - {name: n_trees, description: Best number of trees at that depth and rate.}
      - name: held_out_log_loss
        description: Mean negative log-likelihood of held-out training people.
      - {name: is_chosen, description: The final model was refitted with this candidate.}
      - {name: is_synthetic, description: The figures come from synthetic data.}
