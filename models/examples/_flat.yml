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
      - {name: days_at_risk, description: "Whole units of time at risk, from 1; null with no follow-up time."}
      - {name: window_days, description: The horizon in the same units.}
      - {name: age, description: "For the weights, where the table has it."}
      - {name: sex, description: "`male`, `female` or `unknown`, for the weights."}
