seeds:
  - name: screening_features
    description: One row per feature drawn from the CDM, over days -365 to 0. Model-chosen.
    columns:
      - name: feature_id
        data_type: varchar
        description: The feature. Guidelines and costs know it by this id.
      - {name: feature_name, data_type: varchar, description: "Its name, with its unit."}
      - name: domain
        data_type: varchar
        description: >
          A domain of records, `person` or `payer`; `clinical` is any but drugs and visits.
      - name: statistic
        data_type: varchar
        description: >
          `mean`, `sd` or `max` of a quantity; `any` record; `days` with one; different `concepts`;
          the latest `level`; `age`; or `sex`.
      - name: concept_set_id
        data_type: varchar
        description: The concepts that count; blank for `concepts`.
      - name: counts_history
        data_type: boolean
        description: A "history of" record with one of them as its value counts too.

  - name: screening_designs
    description: One row per model that is fitted for diabetes screening, on its features.
    columns:
      - {name: design_id, data_type: varchar, description: Its `model_id` in results.}
      - {name: algorithm, data_type: varchar, description: The learner.}
      - {name: design_name, data_type: varchar, description: Its name in results.}

  - name: screening_concept_sets
    description: >
      One row per concept set and member, named by id, by code or by ingredient. Descendants count,
      and so do records whose source concept it is.
    columns:
      - {name: concept_set_id, data_type: varchar, description: The set.}
      - {name: concept_id, data_type: bigint, description: The OMOP concept.}
      - {name: include_descendants, data_type: boolean, description: Its valid descendants too. Blank is true.}
      - {name: is_excluded, data_type: boolean, description: Take these out of the set.}
      - {name: vocabulary_id, data_type: varchar, description: "With `concept_code`, in place of an id."}
      - {name: concept_code, data_type: varchar, description: The code in that vocabulary.}
      - {name: ingredient_name, data_type: varchar, description: "Or a name in lower case; % is any text."}
      - name: level
        data_type: varchar
        description: >
          For a category, the level that these concepts mean. In `known_diabetes`, `type_2` or
          `other_type`.
      - name: as_family_history
        data_type: boolean
        description: Match it only as the value of a family-history record.

  - name: screening_quantities
    description: One row per measured quantity, in the unit whose factor is 1.
    columns:
      - {name: concept_set_id, data_type: varchar, description: Its concepts.}
      - {name: min_value, data_type: double, description: Lowest possible value.}
      - {name: max_value, data_type: double, description: Highest possible value.}
      - name: diagnostic_value
        data_type: double
        description: >
          This or more means diabetes. Such a quantity is a screening test, and never a feature.
      - name: likely_min
        data_type: double
        description: >
          A value with no unit takes the only unit that makes it possible, or else the only one that
          puts it from here to `likely_max`. If either is blank, no unit is inferred.
      - {name: likely_max, data_type: double, description: Highest likely value.}

  - name: screening_units
    description: One row per quantity and unit that can be converted.
    columns:
      - {name: concept_set_id, data_type: varchar, description: The quantity.}
      - name: unit_concept_id
        data_type: bigint
        description: The unit. A row for 0 converts every value with no unit, and none is inferred.
      - {name: factor, data_type: double, description: Multiply by this.}
      - {name: shift, data_type: double, description: Then add this.}

  - name: screening_costs
    description: >
      One row per item whose cost is not 1, the cost of asking a question. Model-chosen; replace
      them with your own.
    columns:
      - name: feature_id
        data_type: varchar
        description: A feature, or a column of the flat table.
      - {name: cost, data_type: double, description: "The cost of finding it out, above 0."}

  - name: screening_guidelines
    description: One row per guideline.
    columns:
      - {name: model_id, data_type: varchar, description: The guideline.}
      - {name: model_name, data_type: varchar, description: Its name in results.}
      - {name: cutoff, data_type: integer, description: Screen at this many points.}
      - name: ranks_by_points
        data_type: boolean
        description: Its AUROC comes from the points, not from the decision.

  - name: screening_guideline_rules
    description: >
      One row per condition. An item gives its points once if, in any one of its ways, every
      condition holds. A missing value meets none.
    columns:
      - {name: model_id, data_type: varchar, description: The guideline.}
      - {name: item_id, data_type: varchar, description: The item.}
      - {name: points, data_type: integer, description: What it gives.}
      - {name: way, data_type: integer, description: Conditions with the same number go together.}
      - {name: feature_id, data_type: varchar, description: The feature tested.}
      - {name: min_value, data_type: double, description: It is at least this.}
      - {name: above_value, data_type: double, description: It is more than this.}
      - {name: below_value, data_type: double, description: It is less than this.}
      - {name: levels, data_type: varchar, description: "It is one of these, separated by spaces."}
      - name: is_required
        data_type: boolean
        description: The guideline counts as available only where this is known.

  - name: screening_label_columns
    description: >
      One row per pattern of column names in the flat table that define the label, and so are never
      predictors.
    columns:
      - name: pattern
        data_type: varchar
        description: A regular expression on the name in lower case, with underscores for spaces.
      - {name: note, data_type: varchar, description: What it stands for.}
