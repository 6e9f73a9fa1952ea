macros:
  - {name: fit_settings, description: The settings that a learner is given.}
  - {name: flat_window, description: A flat table's horizon on the scale of `days_at_risk`.}
  - {name: is_listed, description: Whether a value is among those that one cell of a seed lists.}
  - {name: same_model, description: "Joins two tables by database, task and design."}
  - {name: unpack, description: "The small table that a Python model keeps in one column, as rows."}
  - {name: bit_at, description: A 64-bit number with only that bit set.}
  - {name: model_weights, description: The predictors of fitted models with one kind of weight.}
