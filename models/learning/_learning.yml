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
      - name: fit_key
        description: A hash of its data, settings and code, by which it is reused.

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

  - name: int_screening_risks
    description: One row per fitted model and test or unlabelled patient.
    columns:
      - {name: database_id, description: The database.}
      - {name: model_id, description: "A fitted model, a guideline, or `factor:` and a feature."}
      - {name: person_id, description: The person.}
      - {name: risk, description: Probability of diabetes.}
      - {name: should_screen, description: The person should be tested.}
      - {name: is_test, description: In the test set.}
      - {name: is_synthetic, description: "The model, or the person, comes from synthetic data."}

  - name: int_screening_scorers
    description: One row per database and stage, holding the models that score its patients.
    columns:
      - {name: database_id, description: The database.}
      - name: stage
        description: "`train` scores the test set, `refit` the unlabelled, and `saved` everyone."
      - {name: models, description: "The models, as JSON."}
      - {name: is_synthetic, description: "The models, or the patients, come from synthetic data."}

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
