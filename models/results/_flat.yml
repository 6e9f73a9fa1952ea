models:
  - name: int_flat_giveaways
    description: One row per flat table and task in which some column alone nearly gives the outcome.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: message, description: It names the columns.}

  - name: int_flat_checks
    description: One row per flat table and finding, for `data_checks`.
    columns:
      - {name: database_id, description: The database.}
      - {name: check_id, description: The check.}
      - {name: severity, description: "`warning` or `note`."}
      - {name: n_rows, description: Rows affected.}
      - {name: message, description: What was found.}
