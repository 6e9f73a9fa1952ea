anchors:
  - &coefficient {meta: {shared_as: coefficient}}
  - &class_weight {meta: {shared_as: statistic, digits: 2, gives_no_count: true}}
  - &count {meta: {shared_as: count}}
  - &key {meta: {shared_as: key}}
  - &label {meta: {shared_as: label}}
  - &member_count {meta: {shared_as: member_count}}
  - &reason {meta: {shared_as: reason}}
  - &setting {meta: {shared_as: setting}}
  - &site_only {meta: {shared_as: site_only}}
  - &statistic {meta: {shared_as: statistic}}
  - &status {meta: {shared_as: status}}
  - &tally {meta: {shared_as: tally}}
  - &threshold {meta: {shared_as: threshold}}

models:
  - name: attrition
    description: One row per database, task and step from the target cohort to the study population.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: step, description: "Order of the rule, from 1.", config: *key}
      - {name: description, description: Who is kept., config: *label}
      - {name: n_people, description: People left after this step., config: *count}
      - name: n_entries
        description: Their entries; after step 1, those that give an index date.
        config: *count
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: baseline
    config:
      meta:
        family: database_id, task_id, regexp_replace(characteristic_id, '^(age|sex):.*', '\1')
        member: characteristic_id
    description: >
      One row per fitted task in a database and characteristic, in cases and in the others. Each
      person counts once, at their first index date.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: characteristic_id, description: "A sex, an age group or a phenotype.", config: *key}
      - {name: characteristic, description: It in words., config: *label}
      - {name: n_cases_with, description: Cases who have it., config: *member_count}
      - {name: n_people_other_with, description: Others who have it., config: *member_count}
      - {name: n_cases, description: Cases., config: *count}
      - {name: n_people_other, description: Others., config: *count}
      - name: share_of_cases
        description: Share of cases who have it.
        config: {meta: {shared_as: rate, part: n_cases_with, whole: n_cases}}
      - name: share_of_others
        description: Share of others who have it.
        config: {meta: {shared_as: rate, part: n_people_other_with, whole: n_people_other}}
      - name: smd
        description: Standardised mean difference, cases minus others.
        config:
          meta:
            shared_as: smd
            counts: [n_cases_with, n_cases, n_people_other_with, n_people_other]
            needs_many: [n_cases_with, n_people_other_with]
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: data_checks
    description: One row per database and finding that could bend its results.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: check_id, description: The check., config: *key}
      - name: severity
        description: "`warning` if it could bend the results; otherwise `note`."
        config: *label
      - {name: n_rows, description: Rows or concepts affected., config: *count}
      - {name: message, description: What was found., config: *label}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: design_comparison
    config: {meta: {group: [n_people, n_outcomes]}}
    description: One row per database and task, with the designs' test-set AUROCs side by side.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: status, description: "`ok`, or why a figure is missing.", config: *status}
      - {name: n_people, description: People in the test set., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - name: age_sex_lr
        description: AUROC of LASSO on age and sex.
        config:
          meta:
            shared_as: lookup
            sql: >
              (select auroc from model_performance where (database_id, task_id, design_id) =
              (own.database_id, own.task_id, 'age_sex_lr'))
      - name: constrained_lr
        description: AUROC of LASSO with the phenotypes.
        config:
          meta:
            shared_as: lookup
            sql: >
              (select auroc from model_performance where (database_id, task_id, design_id) =
              (own.database_id, own.task_id, 'constrained_lr'))
      - name: constrained_gbm
        description: AUROC of XGBoost with the phenotypes.
        config:
          meta:
            shared_as: lookup
            sql: >
              (select auroc from model_performance where (database_id, task_id, design_id) =
              (own.database_id, own.task_id, 'constrained_gbm'))
      - name: all_codes_lr
        description: AUROC of LASSO with every code.
        config:
          meta:
            shared_as: lookup
            sql: >
              (select auroc from model_performance where (database_id, task_id, design_id) =
              (own.database_id, own.task_id, 'all_codes_lr'))
      - name: empty_designs
        description: Designs that kept no predictor, whose AUROC is therefore 0.5.
        config: *label
      - name: score_id
        description: The task's existing score; the best, if it has several.
        config: *label
      - name: existing_score
        description: AUROC of that score.
        config:
          meta:
            shared_as: lookup
            sql: >
              (select auroc from model_performance where (database_id, task_id, design_id) =
              (own.database_id, own.task_id, own.score_id))
      - name: constrained_minus_all_codes
        description: "`constrained_lr` minus `all_codes_lr`."
        config: {meta: {shared_as: formula, sql: constrained_lr - all_codes_lr}}
      - name: constrained_minus_score
        description: "`constrained_lr` minus `existing_score`."
        config: {meta: {shared_as: formula, sql: constrained_lr - existing_score}}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: design_differences
    config: {meta: {group: [n_people, n_outcomes]}}
    description: One row per model and other model, score or guideline on the same test set.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - {name: reference_id, description: What it is compared with., config: *key}
      - {name: n_people, description: People in the test set., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - {name: difference, description: Its AUROC minus the reference's., config: *statistic}
      - {name: lower, description: Lower end of the paired 95% DeLong interval., config: *statistic}
      - {name: upper, description: Upper end., config: *statistic}
      - name: p_value
        description: Two-sided, for no difference; not adjusted for the number of comparisons.
        config: *statistic
      - name: is_as_good
        description: The whole interval lies above minus `auroc_margin`.
        config: {meta: {shared_as: lookup, sql: lower > -(select auroc_margin from study_settings)}}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: external_recalibration
    config: {meta: {group: [n_people, n_outcomes]}}
    description: >
      One row per frozen model, other database and way of recalibrating it there. These are fitted
      and judged on the same people, so they flatter.
    columns:
      - name: development_database_id
        description: The database in which the model was fitted.
        config: *key
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - name: method
        description: "`in_the_large`, `weak`, or `refit` of a LASSO's own predictors."
        config: *key
      - {name: n_people, description: People there., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - name: intercept
        description: New log odds are this plus `slope` times the old.
        config: *statistic
      - {name: slope, description: See `intercept`., config: *statistic}
      - {name: auroc, description: AUROC afterwards., config: *statistic}
      - {name: brier, description: Mean squared error of the risks., config: *statistic}
      - name: e_avg
        description: Mean distance of the risks from a smooth calibration curve.
        config: *statistic
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - name: is_synthetic
        description: The model, or the database that judges it, comes from synthetic data.
        config: *label

  - name: external_validation
    config: {meta: {group: [n_people, n_outcomes]}}
    description: >
      One row per frozen model and other database, judged on that database's whole study population.
    columns:
      - name: development_database_id
        description: The database in which the model was fitted.
        config: *key
      - {name: database_id, description: The database in which it is applied., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - {name: status, description: "`ok`, or why there is no figure.", config: *status}
      - {name: n_people, description: People there., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - name: n_outcomes_weighted
        description: The cases that there would be had no one left early; the rates come from these.
        config:
          meta: {shared_as: count, at_most: n_people, blank_with: n_outcomes}
      - {name: n_predictors, description: Predictors that the model uses., config: *tally}
      - name: n_predictors_missing
        description: Those of them that no one here has.
        config: *tally
      - name: missing_predictors
        description: Their ids, separated by spaces.
        config: *statistic
      - {name: auroc, description: Area under the ROC curve., config: *statistic}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval., config: *statistic}
      - {name: auroc_upper, description: Upper end of that interval., config: *statistic}
      - name: calibration_in_the_large
        description: Shift in log odds that would make the mean risk right.
        config: *statistic
      - name: calibration_in_the_large_lower
        description: Lower end of the 95% interval of `calibration_in_the_large`.
        config: *statistic
      - {name: calibration_in_the_large_upper, description: Upper end., config: *statistic}
      - name: calibration_slope
        description: Slope of the outcome on the predicted log odds; 1 is perfect.
        config: *statistic
      - name: calibration_slope_lower
        description: Lower end of the 95% interval of `calibration_slope`.
        config: *statistic
      - {name: calibration_slope_upper, description: Upper end., config: *statistic}
      - {name: auprc, description: Area under the precision-recall curve., config: *statistic}
      - {name: brier, description: Mean squared error of the risks., config: *statistic}
      - {name: mean_risk, description: Mean predicted risk., config: *statistic}
      - name: observed_risk
        description: Risk of the outcome, allowing for those who left early.
        config: {meta: {shared_as: rate, part: n_outcomes_weighted, whole: n_people}}
      - name: e_avg
        description: Mean distance of the risks from a smooth calibration curve.
        config: *statistic
      - name: people_needed
        description: People that it would take to judge the model closely, by Riley's criteria.
        config: *tally
      - {name: caution, description: What to know before trusting the figures., config: *label}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - name: is_synthetic
        description: The model, or the database that judges it, comes from synthetic data.
        config: *label

  - name: gbm_importance
    description: One row per XGBoost model and predictor.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
        config: *key
      - {name: predictor_name, description: The predictor in words., config: *label}
      - name: predictor_kind
        description: "`intercept`, `age`, `sex`, `phenotype`, `code` or `points`."
        config: *label
      - name: gain_share
        description: Share of the model's training gain from splits on the predictor, to two digits.
        config: *coefficient
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: learning_curves
    config: {meta: {group: [n_people, n_outcomes]}}
    description: >
      One row per database, task, design and share of the training set, when `learning_curve_steps`
      asks for them.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - {name: status, description: "`ok`, or why there is no figure.", config: *status}
      - {name: n_people, description: People in the test set., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - {name: n_people_train, description: People in the training set., config: *count}
      - {name: n_outcomes_train, description: Those of them with the outcome., config: *count}
      - {name: train_share, description: Share of the training people used., config: *key}
      - {name: auroc, description: Area under the ROC curve in the test set., config: *statistic}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval., config: *statistic}
      - {name: auroc_upper, description: Upper end of that interval., config: *statistic}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: model_calibration
    config:
      meta:
        group: [n_people_in_subgroup, n_outcomes_in_subgroup]
        family: database_id, task_id, design_id, split_part(subgroup, ':', 1)
        member: subgroup
        is_curve: true
    description: One row per model, subgroup of its test set, and bin of predicted risk.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - {name: subgroup, description: "`all`, or a sex or age group.", config: *key}
      - {name: n_people_in_subgroup, description: People in all the bins., config: *member_count}
      - name: n_outcomes_in_subgroup
        description: Those of them with the outcome.
        config: {meta: {shared_as: member_count, at_most: n_people_in_subgroup}}
      - name: n_outcomes_weighted_in_subgroup
        description: The cases that there would be had no one left early; the rates come from these.
        config:
          meta: {shared_as: member_count, at_most: n_people_in_subgroup, blank_with: n_outcomes_in_subgroup}
      - {name: bin, description: "From 1, the lowest risks.", config: *key}
      - name: lowest_risk
        description: Where the bin starts; the next one starts where it ends.
        config: *threshold
      - name: n_people
        description: "People in the bin, weighted like its cases and non-cases."
        config: {meta: {shared_as: formula, sql: n_outcomes + n_people_other}}
      - name: n_outcomes
        description: Those of them with the outcome.
        config:
          meta:
            shared_as: count
            part_of: n_outcomes_weighted_in_subgroup
            series: database_id, task_id, design_id, subgroup
            order: bin desc
      - name: n_people_other
        description: The non-cases.
        config:
          meta:
            shared_as: count
            part_of: n_people_in_subgroup - n_outcomes_weighted_in_subgroup
            series: database_id, task_id, design_id, subgroup
            order: bin desc
      - name: case_weight
        description: Weighted cases that hold as much information as one unweighted; 1 if no one left.
        config: *class_weight
      - {name: non_case_weight, description: The same of the non-cases., config: *class_weight}
      - name: mean_risk
        description: Mean predicted risk.
        config: {meta: {shared_as: statistic, gives_no_count: true}}
      - name: observed_risk
        description: Share with the outcome.
        config: {meta: {shared_as: rate, part: n_outcomes, whole: n_people}}
      - name: observed_risk_lower
        description: Lower end of the 95% interval of `observed_risk`.
        config:
          meta:
            shared_as: rate
            part: n_outcomes
            whole: n_people
            bound: lower
            weights: [case_weight, non_case_weight]
      - name: observed_risk_upper
        description: Upper end.
        config:
          meta:
            shared_as: rate
            part: n_outcomes
            whole: n_people
            bound: upper
            weights: [case_weight, non_case_weight]
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: model_coefficients
    description: >
      One row per logistic model and predictor, intercept included. Every phenotype is listed; any
      other predictor only if its coefficient is not 0.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
        config: *key
      - {name: predictor_name, description: The predictor in words., config: *label}
      - name: predictor_kind
        description: "`intercept`, `age`, `sex`, `phenotype`, `code` or `points`."
        config: *label
      - name: coefficient
        description: >
          Log odds ratio for one unit, shrunk by the LASSO. For `lasso` the references are men and the
          commonest age bin.
        config: *coefficient
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: model_metrics
    config:
      meta:
        group: [n_people, n_outcomes]
        family: database_id, task_id, design_id, sample, split_part(subgroup, ':', 1)
        member: subgroup
    description: >
      One row per study or screening model, sample, subgroup and metric. Screening has the task id
      `diabetes_screening`.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - {name: sample, description: "`test`, or `train` for the apparent figure.", config: *key}
      - {name: subgroup, description: "`all`, or a sex or age group.", config: *key}
      - {name: metric, description: The figure's name; docs/results.md defines each., config: *key}
      - {name: reason, description: Why there is no value., config: *reason}
      - {name: n_people, description: People in the group., config: *member_count}
      - name: n_outcomes
        description: Those of them with the outcome.
        config: {meta: {shared_as: member_count, at_most: n_people}}
      - name: n_outcomes_weighted
        description: The cases that there would be had no one left early; the rates come from these.
        config:
          meta: {shared_as: member_count, at_most: n_people, blank_with: n_outcomes}
      - name: case_weight
        description: Weighted cases that hold as much information as one unweighted; 1 if no one left.
        config: *class_weight
      - {name: non_case_weight, description: The same of the non-cases., config: *class_weight}
      - name: value
        description: The figure.
        config:
          meta:
            shared_as: statistic
            gives_no_count: metric = 'auroc'
            digits: if(metric like 'risk_%', 2, 3)
            except:
              when: metric = 'observed_risk'
              shared_as: rate
              part: n_outcomes_weighted
              whole: n_people
      - name: lower
        description: Lower end of its 95% interval.
        config:
          meta:
            shared_as: statistic
            gives_no_count: metric = 'auroc'
            except:
              when: metric = 'observed_risk'
              shared_as: rate
              part: n_outcomes_weighted
              whole: n_people
              bound: lower
              weights: [case_weight, non_case_weight]
      - name: upper
        description: Upper end.
        config:
          meta:
            shared_as: statistic
            gives_no_count: metric = 'auroc'
            except:
              when: metric = 'observed_risk'
              shared_as: rate
              part: n_outcomes_weighted
              whole: n_people
              bound: upper
              weights: [case_weight, non_case_weight]
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: model_performance
    config: {meta: {group: [n_people, n_outcomes]}}
    description: >
      One row per database, task and design, with its test-set AUROC or the reason for none.
    data_tests: [{unique_key: {arguments: {columns: [database_id, task_id, design_id]}}}]
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - {name: design_name, description: The design in words., config: *label}
      - {name: status, description: "`ok`, or why there is no figure.", config: *status}
      - {name: n_people, description: People in the test set., config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - {name: auroc, description: Area under the ROC curve in the test set., config: *statistic}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval., config: *statistic}
      - {name: auroc_upper, description: Upper end of that interval., config: *statistic}
      - name: n_predictors
        description: Predictors that the model uses; 0 means that it predicts one risk for all.
        config: *tally
      - {name: n_people_train, description: People in the training set., config: *count}
      - {name: n_outcomes_train, description: Those of them with the outcome., config: *count}
      - {name: caution, description: What to know before trusting the figures., config: *label}
      - name: is_held_out
        description: The database takes no part in choosing predictors.
        config: *label
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
        config: *site_only
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: model_thresholds
    config:
      meta:
        group: [n_people, n_outcomes]
        family: database_id, task_id, design_id, split_part(subgroup, ':', 1)
        member: subgroup
        is_curve: true
    description: >
      One row per model, subgroup of its test set, and round risk threshold from 0.01% to 95%.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - {name: subgroup, description: "`all`, or a sex or age group.", config: *key}
      - name: threshold
        description: Positive at or above this risk; null where everyone is.
        config: *threshold
      - name: threshold_odds
        description: What a false alarm costs at this threshold, if a case found gains 1.
        config: {meta: {shared_as: formula, sql: "coalesce(threshold / (1 - threshold), 0)"}}
      - {name: n_people, description: People in the group., config: *member_count}
      - name: n_outcomes
        description: Those of them with the outcome.
        config: {meta: {shared_as: member_count, at_most: n_people}}
      - name: n_outcomes_weighted
        description: The cases that there would be had no one left early; the rates come from these.
        config:
          meta: {shared_as: member_count, at_most: n_people, blank_with: n_outcomes}
      - name: case_weight
        description: Weighted cases that hold as much information as one unweighted; 1 if no one left.
        config: *class_weight
      - {name: non_case_weight, description: The same of the non-cases., config: *class_weight}
      - name: n_people_screened
        description: "People who are positive, weighted like the two counts that follow."
        config: {meta: {shared_as: formula, sql: n_cases_found + n_false_alarms}}
      - name: n_cases_found
        description: Cases among them.
        config: {meta: {shared_as: count, part_of: n_outcomes_weighted, weight: case_weight}}
      - name: n_false_alarms
        description: Non-cases among them.
        config:
          meta: {shared_as: count, part_of: n_people - n_outcomes_weighted, weight: non_case_weight}
      - name: sensitivity
        description: Share of cases who are positive.
        config: {meta: {shared_as: rate, part: n_cases_found, whole: n_outcomes_weighted}}
      - name: specificity
        description: Share of non-cases who are not.
        config:
          meta:
            shared_as: rate
            part: n_people - n_outcomes_weighted - n_false_alarms
            whole: n_people - n_outcomes_weighted
      - name: share_screened
        description: Share who are positive.
        config: {meta: {shared_as: rate, part: n_people_screened, whole: n_people}}
      - name: tests_per_case
        description: Positives for each case among them.
        config: {meta: {shared_as: rate, part: n_people_screened, whole: n_cases_found}}
      - name: ppv
        description: Share of positives who are cases.
        config: {meta: {shared_as: rate, part: n_cases_found, whole: n_people_screened}}
      - name: npv
        description: Share of negatives who are not.
        config:
          meta:
            shared_as: rate
            part: n_people - n_outcomes_weighted - n_false_alarms
            whole: n_people - n_people_screened
      - name: f1
        description: Harmonic mean of sensitivity and `ppv`.
        config:
          meta: {shared_as: rate, part: 2 * n_cases_found, whole: n_people_screened + n_outcomes_weighted}
      - name: likelihood_ratio_positive
        description: Sensitivity over the false-alarm rate.
        config: {meta: {shared_as: rate, part: sensitivity, whole: 1 - specificity}}
      - name: likelihood_ratio_negative
        description: Miss rate over specificity.
        config: {meta: {shared_as: rate, part: 1 - sensitivity, whole: specificity}}
      - name: net_benefit
        description: True positives, less false ones weighted by the threshold's odds, per person.
        config:
          meta:
            shared_as: rate
            part: n_cases_found - threshold_odds * n_false_alarms
            whole: n_people
      - name: net_benefit_all
        description: The same if everyone were positive.
        config:
          meta:
            shared_as: rate
            part: n_outcomes_weighted - threshold_odds * (n_people - n_outcomes_weighted)
            whole: n_people
      - name: net_benefit_error
        description: Standard error of `net_benefit`.
        config:
          meta:
            shared_as: formula
            sql: >
              sqrt(greatest(case_weight * n_cases_found + non_case_weight * power(threshold_odds, 2) *
              n_false_alarms - n_people * power(net_benefit, 2), 0)) / nullif(n_people, 0)
      - name: net_benefit_lower
        description: Lower end of the 95% interval of `net_benefit`.
        config: {meta: {shared_as: formula, sql: "net_benefit - (1.959964e0 * net_benefit_error + $rounding * greatest(round(case_weight), threshold_odds * round(non_case_weight) + round(case_weight) / 2) / nullif(n_people, 0))"}}
      - name: net_benefit_upper
        description: Upper end.
        config: {meta: {shared_as: formula, sql: "net_benefit + (1.959964e0 * net_benefit_error + $rounding * greatest(round(case_weight), threshold_odds * round(non_case_weight) + round(case_weight) / 2) / nullif(n_people, 0))"}}
      - name: sensitivity_lower
        description: Lower end of the 95% interval of `sensitivity`.
        config:
          meta: &sensitivity
            shared_as: rate
            part: n_cases_found
            whole: n_outcomes_weighted
            weights: [case_weight, case_weight]
            bound: lower
      - {name: sensitivity_upper, description: Upper end., config: {meta: {<<: *sensitivity, bound: upper}}}
      - name: specificity_lower
        description: Lower end of the 95% interval of `specificity`.
        config:
          meta: &specificity
            shared_as: rate
            part: n_people - n_outcomes_weighted - n_false_alarms
            whole: n_people - n_outcomes_weighted
            weights: [non_case_weight, non_case_weight]
            bound: lower
      - {name: specificity_upper, description: Upper end., config: {meta: {<<: *specificity, bound: upper}}}
      - name: ppv_lower
        description: Lower end of the 95% interval of `ppv`.
        config:
          meta: &ppv
            shared_as: rate
            part: n_cases_found
            whole: n_people_screened
            weights: [case_weight, non_case_weight]
            bound: lower
      - {name: ppv_upper, description: Upper end., config: {meta: {<<: *ppv, bound: upper}}}
      - name: npv_lower
        description: Lower end of the 95% interval of `npv`.
        config:
          meta: &npv
            shared_as: rate
            part: n_people - n_outcomes_weighted - n_false_alarms
            whole: n_people - n_people_screened
            weights: [non_case_weight, case_weight]
            bound: lower
      - {name: npv_upper, description: Upper end., config: {meta: {<<: *npv, bound: upper}}}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: predictor_importance
    description: >
      One row per predictor, over all fitted `constrained_lr` models. A model that leaves it out
      counts as 0.
    columns:
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
        config: *key
      - {name: predictor_name, description: The predictor in words., config: *label}
      - name: predictor_kind
        description: "`intercept`, `age`, `sex`, `phenotype`, `code` or `points`."
        config: *label
      - name: median_abs_coefficient
        description: Median absolute coefficient.
        config: *coefficient
      - {name: mean_abs_coefficient, description: Mean absolute coefficient., config: *coefficient}
      - {name: n_nonzero, description: Models in which it is not 0., config: *tally}
      - {name: n_models, description: Fitted `constrained_lr` models., config: *tally}
      - name: is_synthetic
        description: Some of those models come from synthetic data.
        config: *label

  - name: sample_sizes
    description: One row per fitted model, with the people that it had and that Riley's criteria ask for.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - name: n_parameters
        description: Coefficients that it could have chosen to estimate.
        config: *tally
      - {name: n_people_train, description: People in the training set., config: *count}
      - name: people_needed_to_fit
        description: The training set that would keep overfitting small.
        config: *tally
      - {name: n_people_test, description: People in the test set., config: *count}
      - name: people_needed_to_judge
        description: The test set that would give narrow intervals.
        config: *tally
      - {name: caution, description: "Which set is too small, in words.", config: *label}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: study_settings
    description: One row, with the settings of this build.
    columns:
      - name: prior_observation_days
        description: Days of observation needed before index.
        config: *setting
      - name: prior_outcome_days
        description: How far before index an outcome excludes; null is any time.
        config: *setting
      - name: min_days_at_risk
        description: Observed days needed in the risk window.
        config: *setting
      - name: lost_to_follow_up
        description: "`weight` to allow for people who leave early, or `non_case`."
        config: *setting
      - name: death_grace_days
        description: Days after the end of observation in which a death still counts.
        config: *setting
      - {name: sample_size, description: Most people kept; null is all., config: *setting}
      - {name: random_seed, description: Seed of the sample and the split., config: *setting}
      - {name: test_fraction, description: Share of people in the test set., config: *setting}
      - {name: n_folds, description: Cross-validation folds., config: *setting}
      - {name: min_outcomes, description: Outcomes that a task needs., config: *setting}
      - name: min_predictor_people
        description: Training people that a predictor needs; at least `min_cell_count`.
        config: *setting
      - name: phenotype_lookback_days
        description: How far back a phenotype counts; null is any time.
        config: *setting
      - name: is_applying_saved_models
        description: Saved models are applied, and nothing is trained.
        config: *setting
      - name: score_date
        description: The date at which patients are scored; null for none.
        config: *setting
      - name: auroc_margin
        description: AUROC by which a design may trail another and still be as good.
        config: *setting
      - name: learning_curve_steps
        description: Points on each learning curve; 0 for none.
        config: *setting
      - name: sweep_min_cases
        description: Cases that a pair of the sweep needs.
        config: *setting
      - {name: sweep_smd_threshold, description: The SMD that counts., config: *setting}
      - name: sweep_commonest_ingredients
        description: >
          How many of each database's commonest ingredients replace the seed; null for none.
        config: *setting
      - {name: review_top_codes, description: Codes on the worksheet., config: *setting}
      - name: use_reviewed_phenotypes
        description: Phenotypes named in the review join the predictor set.
        config: *setting
      - name: acute_phenotype_days
        description: Length of a reviewed acute phenotype.
        config: *setting
      - name: drug_phenotype_gap_days
        description: Longest gap in an era of a reviewed drug phenotype.
        config: *setting
      - name: learn_top_codes
        description: Top codes that the learned set may choose from.
        config: *setting
      - name: curve_tolerance
        description: AUROC that `questions_needed` may give up.
        config: *setting
      - name: screening_entry_cohort_id
        description: Cohort whose entry is the first outpatient encounter.
        config: *setting
      - name: screening_diagnosis_cohort_id
        description: Cohort whose entry is a diagnosis of diabetes.
        config: *setting
      - {name: screening_min_age, description: Lowest age at index., config: *setting}
      - {name: screening_max_age, description: Highest age at index., config: *setting}
      - name: screening_horizon_days
        description: Days after index in which diabetes counts.
        config: *setting
      - name: screening_min_follow_up_days
        description: Days of observation needed after index; null for one.
        config: *setting
      - name: screening_max_visit_gap_days
        description: Longest gap between outpatient visits; null for any.
        config: *setting
      - name: screening_sample_size
        description: Most people of a CDM kept for screening; null is all.
        config: *setting
      - name: screening_abnormal_results
        description: Diagnostic results that make a case.
        config: *setting
      - name: screening_sensitivity
        description: Sensitivity that thresholds aim for.
        config: *setting
      - name: screening_risk_threshold
        description: A fixed risk at which to screen; null to learn one.
        config: *setting
      - name: screening_sparse_features
        description: Features in the sparse LASSO.
        config: *setting
      - name: screening_tuning_people
        description: People used for selection and tuning.
        config: *setting
      - {name: min_cell_count, description: Shared counts are multiples of this., config: *setting}
      - {name: parts, description: "The parts that ran, separated by spaces.", config: *setting}
      - name: curve_sizes
        description: Sizes of the learned set that the curve shows.
        config: *setting
      - name: predictor_set
        description: The set of phenotypes that constrained designs use.
        config: *setting

  - name: task_summary
    config: {meta: {group: [n_people, n_outcomes]}}
    description: One row per database and task, describing its whole study population.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: task_name, description: The task in words., config: *label}
      - {name: risk_start_day, description: First day at risk., config: *setting}
      - {name: risk_end_day, description: Last day at risk; null in a flat table., config: *setting}
      - {name: n_people, description: "People, training and test.", config: *count}
      - {name: n_outcomes, description: Those of them with the outcome., config: *count}
      - name: n_people_died
        description: Those who died in the risk window with no outcome.
        config: {meta: {shared_as: count, part_of: n_people - n_outcomes}}
      - name: n_people_censored
        description: Those who left observation in the risk window, alive and with no outcome.
        config: {meta: {shared_as: count, part_of: n_people - n_outcomes}}
      - name: share_censored
        description: Their share.
        config: {meta: {shared_as: rate, part: n_people_censored, whole: n_people}}
      - name: crude_risk
        description: Outcomes over people.
        config: {meta: {shared_as: rate, part: n_outcomes, whole: n_people}}
      - name: kaplan_meier_risk
        description: >
          Risk by the last day, allowing for censoring. Death censors like any other loss.
        config: *statistic
      - name: aalen_johansen_risk
        description: Risk by the last day, with death as a competing event, as the models predict it.
        config: *statistic
      - {name: status, description: "`ok`, or why no model is fitted.", config: *label}
      - name: longest_horizon_days
        description: If too few are observed to `risk_end_day`, the latest that would do; in a flat table, in its own unit.
        config: *threshold
      - {name: caution, description: What to know before trusting the figures., config: *label}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: tuning_trace
    description: One row per model and candidate of its cross-validation.
    columns:
      - {name: database_id, description: The database., config: *key}
      - {name: task_id, description: The task., config: *key}
      - {name: design_id, description: The model design or existing score., config: *key}
      - {name: settings, description: The candidate in words., config: *label}
      - name: penalty
        description: LASSO penalty, on the summed log-likelihood.
        config: *setting
      - {name: learning_rate, description: XGBoost learning rate., config: *setting}
      - name: held_out_log_loss
        description: >
          Mean negative log-likelihood of held-out training people; null for an XGBoost candidate
          that was dropped on its results at faster rates.
        config: *coefficient
      - name: is_chosen
        description: The final model was refitted with this candidate.
        config: *label
      - {name: max_depth, description: XGBoost tree depth., config: *setting}
      - {name: n_trees, description: Best number of trees at that depth and rate., config: *setting}
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}

  - name: int_assessments
    description: One row per model fitted here, holding its assessment on the test set.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: sample, description: "`test`, `train` or `external`."}
      - {name: status, description: "`ok`, or why there is no figure."}
      - {name: missing_predictors, description: "Their ids, separated by spaces."}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
      - {name: n_people, description: People in the group.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: n_outcomes_weighted, description: Those that there would be had no one left early.}
      - {name: n_predictors, description: Predictors that the model uses.}
      - {name: n_predictors_missing, description: Those of them that no one here has.}
      - {name: is_synthetic, description: The figures come from synthetic data.}
      - {name: figures, description: Those that `external_validation` shows.}
      - {name: metrics, description: Summary figures.}
      - {name: thresholds, description: Counts by threshold.}
      - {name: calibration, description: Calibration bins.}
      - {name: differences, description: Paired differences in AUROC.}
      - {name: recalibrations, description: What recalibrating gives.}

  - name: int_aurocs
    description: One row per fitted model, with its test-set AUROC.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
      - {name: n_people, description: People in the test set.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}

  - name: int_model_predictors
    description: One row per fitted study model and predictor.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
      - {name: predictor_name, description: The predictor in words.}
      - {name: coefficient, description: "Its log odds ratio, in a logistic model."}
      - {name: gain_share, description: "Its share of the gain, in trees."}
      - {name: is_used, description: The model relies on it.}
      - name: predictor_kind
        description: "`intercept`, `age`, `sex`, `phenotype`, `code` or `points`."

  - name: int_other_assessments
    description: >
      One row per model and other database, or its own training set, holding its assessment there.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: sample, description: "`test`, `train` or `external`."}
      - {name: status, description: "`ok`, or why there is no figure."}
      - {name: missing_predictors, description: "Their ids, separated by spaces."}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.
      - {name: n_people, description: People in the group.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: n_outcomes_weighted, description: Those that there would be had no one left early.}
      - {name: n_predictors, description: Predictors that the model uses.}
      - {name: n_predictors_missing, description: Those of them that no one here has.}
      - {name: is_synthetic, description: The figures come from synthetic data.}
      - {name: figures, description: Those that `external_validation` shows.}
      - {name: metrics, description: Summary figures.}
      - {name: thresholds, description: Counts by threshold.}
      - {name: calibration, description: Calibration bins.}
      - {name: differences, description: Paired differences in AUROC.}
      - {name: recalibrations, description: What recalibrating gives.}

  - name: int_task_cautions
    description: One row per database and task whose population could mislead.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: caution, description: What to know before trusting its figures.}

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
