models:
  - name: fits
    description: One row per database, task, design and stage, holding the fitted model.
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

  - name: predictions
    description: >
      One row per model and example that it was not fitted on: a test example, one with no label, or
      any example for a saved model.
    columns:
      - {name: development_database_id, description: The database in which the model was fitted.}
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: sample, description: "`test`, `unlabelled`, or for a saved model also `train`."}
      - {name: person_id, description: The person.}
      - {name: person_source_value, description: "A flat table's id, if it is text."}
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: risk, description: Predicted probability of the outcome.}
      - {name: score, description: "The points that it is ranked by, if not by the risk."}
      - name: should_screen
        description: The risk reaches the model's threshold; null if it has none.
      - name: is_outside_fitted_ages
        description: >
          Hardly any training people were this young, or this old; null if the model does not say.
      - {name: is_synthetic, description: "The model, or the person, comes from synthetic data."}
      - {name: index_date, description: Day 0.}

  - name: int_learning_fits
    description: One row per database, task, design and share of the training set, with its model.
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
      - {name: n_people_train, description: People that it was fitted on.}
      - {name: n_outcomes_train, description: Cases among them.}
      - {name: train_share, description: Their share of the training set.}

  - name: int_models
    description: One row per model, fitted here or saved elsewhere.
    columns:
      - {name: database_id, description: The database in which it was fitted.}
      - {name: task_id, description: The task.}
      - {name: design_id, description: The model design or existing score.}
      - {name: algorithm, description: The learner.}
      - {name: predictor_kind, description: Which predictors it is given.}
      - {name: state, description: "The model, as JSON."}
      - {name: threshold, description: "The risk at which it screens, if it does."}
      - name: stage
        description: >
          `train`, for the test set to judge; `refit` on every label, to score the unlabelled; or
          `saved`.
      - {name: status, description: "`ok`, or why there is no model."}
      - {name: terms, description: "Its predictors, with any weights."}
      - {name: is_kept, description: It is the one to save and to apply elsewhere.}
      - {name: is_sole, description: No other saved model has its task and design.}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: int_task_designs
    description: One row per database, task, stage, and design or score to fit.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - name: stage
        description: >
          `train`, for the test set to judge; `refit` on every label, to score the unlabelled; or
          `saved`.
      - {name: part, description: "`study` or `screening`."}
      - {name: design_id, description: The model design or existing score.}
      - {name: algorithm, description: The learner.}
      - {name: predictor_kind, description: Which predictors it is given.}
      - {name: design_name, description: The design in words.}
      - {name: status, description: "`ok`, or why the task cannot be fitted."}
      - {name: min_predictor_people, description: Training people that a predictor needs.}
      - {name: min_cell_count, description: Smallest count that a model may give away.}
      - {name: screening_sparse_features, description: Features in the sparse LASSO.}
      - {name: screening_tuning_people, description: People used for selection and tuning.}
      - {name: sensitivity, description: The sensitivity that its threshold aims for.}
      - {name: risk_threshold, description: A fixed risk at which it screens.}
      - {name: predictor_ids, description: "Those that it may use, where it is limited to a list."}
