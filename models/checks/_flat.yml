models:
  - name: int_flat_problems
    description: One row per fault of a flat table that the seeds or settings show. Any row stops the build.
    columns:
      - {name: problem, description: Where the fault is and what it is.}

  - name: int_flat_ranges
    description: One row per flat table and column that is named for a quantity with a known range.
    columns:
      - {name: database_id, description: The database.}
      - {name: feature_id, description: The column.}
      - {name: feature_name, description: The quantity and its unit.}
      - {name: min_value, description: Lowest possible value.}
      - {name: max_value, description: Highest possible value.}
      - {name: n_known, description: Rows with a number.}
      - {name: n_impossible, description: Those of them outside the range.}
      - {name: expected, description: "The quantity, unit and range in words."}
      - {name: is_enforced, description: Values outside the range are taken as unknown.}
