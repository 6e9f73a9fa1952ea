macros:
  - {name: shared_tables, description: "The tables that are shared, by part."}
  - {name: drop_parts_that_are_off, description: Drops what an earlier build left of such parts.}
  - {name: declarations_of, description: "What the YAML says of some tables and their columns, as JSON."}
  - {name: with_database, description: Adds `is_synthetic` and the declared rates to a result.}
  - {name: with_rates, description: Adds the columns that the model's YAML works out from its counts.}
  - {name: declared_rules, description: "How each column of a model is shared, with its SQL."}
  - {name: with_sql, description: "One column's rule, with the SQL of a rate or an SMD filled in."}
  - {name: rate, description: "A proportion, or one end of its 95% Wilson interval."}
