models:
  - name: stg_omop__events
    description: One row per clinical record of any domain.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: domain, description: The kind of record.}
      - {name: record_id, description: "Its id in its CDM table, used only to break ties."}
      - {name: concept_id, description: "Its standard concept; for a death, the cause."}
      - {name: source_concept_id, description: Its source concept.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day. A blank is filled as Circe fills it.}
      - {name: value_as_number, description: Numeric result.}
      - {name: value_as_concept_id, description: Coded result.}
      - {name: unit_concept_id, description: Unit of the result.}
      - {name: range_high, description: Upper limit of normal.}
