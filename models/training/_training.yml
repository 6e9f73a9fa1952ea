models:
  - name: fits
    description: >
      One row per database, task and design, holding the model fitted on the training set.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: algorithm, description: "`lasso`, `xgboost`, or `points` for an existing score."}
      - {name: predictor_kind, description: What it uses besides age and sex.}
      - {name: status, description: "`ok`, or why there is no model."}
      - {name: intercept, description: Log odds with every predictor at 0.}
      - {name: predictors, description: "Non-zero coefficients, or the booster's inputs in order."}
      - {name: booster, description: "The trees, in XGBoost's JSON."}
      - {name: candidates, description: What cross-validation tried.}
      - name: fit_key
        description: A hash of its data, settings and code, by which it is reused.

  - name: predictions
    description: One row per database, task, fitted design and test person.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: person_id, description: The person.}
      - {name: risk, description: Predicted probability of the outcome.}

  - name: int_assessments
    description: One row per fitted study model and side of the split, holding its assessment.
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
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.

  - name: int_aurocs
    description: One row per fitted model, with its test-set AUROC.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: n_people, description: People in the test set.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.

  - name: int_design_problems
    description: One row per mistake in `designs.csv`. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_external_assessments
    description: One row per study model and other database, holding its assessment there.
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
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.

  - name: int_learning_aurocs
    description: >
      One row per database, task, design and share of the training set, when `learning_curve_steps`
      asks for them.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: n_people, description: People in the test set.}
      - {name: n_outcomes, description: Those of them with the outcome.}
      - {name: status, description: "`ok`, or why there is no figure."}
      - {name: n_people_train, description: People in the training set.}
      - {name: n_outcomes_train, description: Those of them with the outcome.}
      - {name: train_share, description: Share of the training people used.}
      - {name: auroc, description: Area under the ROC curve in the test set.}
      - {name: auroc_lower, description: Lower end of its 95% DeLong interval.}
      - {name: auroc_upper, description: Upper end of that interval.}
      - name: coarse_figures
        description: >
          JSON with the figures to share instead, where these could be solved for a small count.

  - name: int_learning_fits
    description: One row per database, task, design and share of the training set, with its model.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: algorithm, description: "`lasso`, `xgboost`, or `points` for an existing score."}
      - {name: predictor_kind, description: What it uses besides age and sex.}
      - {name: status, description: "`ok`, or why there is no model."}
      - {name: intercept, description: Log odds with every predictor at 0.}
      - {name: predictors, description: "Non-zero coefficients, or the booster's inputs in order."}
      - {name: booster, description: "The trees, in XGBoost's JSON."}
      - {name: candidates, description: What cross-validation tried.}
      - name: fit_key
        description: A hash of its data, settings and code, by which it is reused.
      - {name: n_people_train, description: People that it was fitted on.}
      - {name: n_outcomes_train, description: Cases among them.}
      - {name: train_share, description: Their share of the training set.}

  - name: int_model_predictors
    description: One row per fitted model and predictor, with its name.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: algorithm, description: "`lasso`, `xgboost`, or `points` for an existing score."}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
      - name: predictor_kind
        description: "`intercept`, `age`, `sex`, `phenotype`, `code` or `points`."
      - {name: weight, description: "Coefficient, or share of gain in XGBoost."}
      - {name: predictor_name, description: The predictor in words.}

  - name: int_models
    description: One row per study model, fitted here or saved elsewhere.
    columns:
      - {name: database_id, description: The database in which it was fitted.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: algorithm, description: "`lasso`, `xgboost`, or `points` for an existing score."}
      - {name: predictor_kind, description: What it uses besides age and sex.}
      - {name: intercept, description: Log odds with every predictor at 0.}
      - {name: predictors, description: "Non-zero coefficients, or the booster's inputs in order."}
      - {name: booster, description: "The trees, in XGBoost's JSON."}
      - {name: status, description: "`ok`, or why there is no model."}
      - {name: is_saved, description: It comes from a saved file.}

  - name: int_predictor_names
    description: One row per development database and predictor that its models use.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - name: predictor_id
        description: Such as `intercept`, `age:65`, `sex:female`, `phenotype:1154` or `code:313217`.
      - {name: predictor_name, description: The predictor in words.}

  - name: int_task_designs
    description: One row per database, task, and design or score to fit.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: design_name, description: The design in words.}
      - {name: algorithm, description: "`lasso`, `xgboost`, or `points` for an existing score."}
      - {name: predictor_kind, description: What it uses besides age and sex.}
      - {name: status, description: "`ok`, or why the task cannot be fitted."}
      - {name: min_predictor_people, description: Training people that a predictor needs.}
      - {name: min_cell_count, description: Smallest count that a model may give away.}
      - name: predictor_ids
        description: The phenotypes or codes that it may use, where it is limited to a list.

  - name: int_task_people
    description: One row per database, task and person, with label, split, age and sex.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: has_outcome, description: An outcome entry lies in the risk window.}
      - {name: is_test, description: In the test set.}
      - {name: fold, description: Cross-validation fold from 1; null in the test set.}
      - {name: draw, description: "Place in the seeded order, from 0 to 1."}
      - {name: subject_id, description: A row of `int_subjects`.}
      - {name: age, description: Index year minus year of birth.}
      - {name: sex, description: "`male`, `female` or `unknown`."}
