seeds:
  - name: sex_concepts
    description: One row per concept that some databases use in place of the standard female or male.
    columns:
      - {name: concept_id, data_type: bigint, description: The concept in `person.gender_concept_id`.}
      - {name: gender_concept_id, data_type: bigint, description: "8532 for female, or 8507 for male."}
      - {name: note, data_type: varchar, description: Where it is used.}
