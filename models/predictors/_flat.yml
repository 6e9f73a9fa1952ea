models:
  - name: int_flat_features
    description: One row per snapshot of a flat table and column whose value is known.
    columns:
      - {name: database_id, description: The database.}
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: feature_id, description: The column.}
      - {name: value, description: "Its value, if it is a number or a flag."}
      - {name: level, description: "Its level, if it is a category."}
