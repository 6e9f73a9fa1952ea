models:
  - name: int_flat_examples
    description: One row per flat table, task and row of that table.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: unit_id, description: Rows that share it stay on one side of the split.}
      - {name: has_outcome, description: The label; null if the person is only to be scored.}
      - {name: has_died, description: A competing event ended the time at risk.}
      - {name: days_at_risk, description: "Time at risk in 100,000ths of the horizon, from 1; null with no follow-up time."}
      - {name: window_days, description: The horizon in the same units.}
      - {name: age, description: "For the weights, where the table has it."}
      - {name: sex, description: "`male`, `female` or `unknown`, for the weights."}

  - name: int_flat_values
    description: One row per flat table, row and predictor column whose value is known and possible.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: feature_id, description: The column.}
      - {name: value, description: "Its value, if it is a number or a flag."}
      - {name: level, description: "Its level, if it is a category."}

  - name: int_flat_traits
    description: One row per filled cell of a flat table's example that has a time of follow-up.
    columns:
      - {name: database_id, description: The table.}
      - {name: task_id, description: The outcome.}
      - {name: person_id, description: The person.}
      - {name: trait, description: "The column, with its level or the tenth of its training values."}
