seeds:
  - name: score_components
    description: One row per clinical score and component. A component counts once.
    columns:
      - {name: score_id, data_type: varchar, description: "The score, and its `design_id`."}
      - {name: component_id, data_type: varchar, description: The component.}
      - {name: points, data_type: integer, description: What it adds.}
      - name: superseded_by
        data_type: varchar
        description: A more severe component, which replaces this one.

  - name: score_criteria
    description: >
      One row per way of meeting a component. Any one row is enough, except for rows with a
      `same_day_part`.
    columns:
      - {name: score_id, data_type: varchar, description: The score.}
      - {name: component_id, data_type: varchar, description: The component.}
      - {name: domain, data_type: varchar, description: "A domain of records, or `person`."}
      - {name: concept_set_id, data_type: varchar, description: Set that holds the concept.}
      - name: lookback_days
        data_type: integer
        description: The record starts at most this many days before index. Blank is any time.
      - {name: unit_concept_id, data_type: bigint, description: The value's unit. Blank is any.}
      - {name: above_value, data_type: double, description: The value is more than this.}
      - name: above_times_normal
        data_type: double
        description: The value is more than this many times the record's `range_high`.
      - name: same_day_part
        data_type: varchar
        description: Every part of a component must be met on one day.
      - {name: min_age, data_type: integer, description: For `person`; lowest age at index.}
      - {name: max_age, data_type: integer, description: For `person`; highest age at index.}
      - {name: gender_concept_id, data_type: bigint, description: For `person`; the gender.}
      - name: counts_history
        data_type: boolean
        description: >
          A "history of" record with the concept as its value counts too, unless the row has a
          `lookback_days` or a `same_day_part`.
      - name: unitless_min
        data_type: double
        description: >
          A value with no unit is taken to be in this one from here to `unitless_max`. Leave out
          values that another unit could give.
      - {name: unitless_max, data_type: double, description: The highest such value.}

  - name: score_concept_sets
    description: One row per concept set and listed concept.
    columns:
      - {name: concept_set_id, data_type: varchar, description: The set.}
      - {name: concept_id, data_type: bigint, description: The OMOP concept.}
      - {name: include_descendants, data_type: boolean, description: Its valid descendants too.}
      - {name: is_excluded, data_type: boolean, description: Take these out of the set.}
      - {name: vocabulary_id, data_type: varchar, description: "With `concept_code`, in place of an id."}
      - {name: concept_code, data_type: varchar, description: The code in that vocabulary.}
      - {name: ingredient_name, data_type: varchar, description: "Or a name in lower case; % is any text."}
