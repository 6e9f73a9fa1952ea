macros:
  - {name: age_group, description: The age group by which figures are split.}
  - {name: sex_of, description: "`male`, `female` or `unknown`, from a gender concept."}
  - name: expand_concept_sets
    description: The member concepts of each set in each database, for cohorts, scores and features alike.
  - {name: first_exposures, description: Each person's first exposure to each of some ingredients.}
  - {name: omop_events, description: One CDM event table in the shape that all share.}
  - {name: event_domains, description: The domains that a rule may name.}
  - {name: history_concepts, description: The concepts that record a history of their value.}
  - {name: in_common_unit, description: A measured value in the unit of its quantity.}
  - {name: same_snapshot, description: Joins examples to their snapshots by person and index date.}
  - {name: sum_points, description: Each snapshot's points under the rules of scores or guidelines.}
  - {name: same_side, description: "Joins rows of one database, task and side of the split."}
  - {name: fixed_date, description: "The date that a text spells year first, or else null."}
