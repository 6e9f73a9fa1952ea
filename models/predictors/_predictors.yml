models:
  - name: code_features
    config: {meta: {by_database: from_records}}
    description: >
      One row per snapshot and condition or drug concept recorded on or before the index date.
    columns:
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: concept_id, description: The OMOP concept.}

  - name: existing_scores
    config: {meta: {by_database: true}}
    description: One row per database, task, person and existing score of that task.
    data_tests: [{unique_key: {arguments: {columns: [database_id, task_id, person_id, score_id]}}}]
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: score_id, description: The existing score.}
      - {name: points, description: The score on the index date.}

  - name: phenotype_features
    config: {meta: {by_database: from_records}}
    description: >
      One row per snapshot and phenotype that the snapshot had, judged from records up to the index
      date alone.
    columns:
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: cohort_id, description: The cohort.}

  - name: screening_guideline_points
    config: {meta: {by_database: true}}
    description: One row per screening patient and guideline.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: model_id, description: The guideline.}
      - {name: has_diabetes, description: The label; null if the person is only to be scored.}
      - {name: is_test, description: In the test set; null with no label.}
      - {name: points, description: Points by its rules.}
      - {name: should_screen, description: The person should be tested.}
      - {name: has_inputs, description: Everything that it requires is known.}
      - {name: score, description: What its AUROC ranks by.}

  - name: int_predictor_phenotypes
    description: One row per phenotype in any predictor set or named in the review.
    columns:
      - {name: cohort_id, description: The cohort.}
      - {name: is_chosen, description: The constrained designs use it.}

  - name: int_score_concepts
    description: One row per database, concept set of a score, and member concept.
    columns:
      - {name: database_id, description: The database.}
      - {name: concept_set_id, description: The concept set.}
      - {name: concept_id, description: The OMOP concept.}

  - name: int_scoring_people
    description: One row per database, task and person to score, with age and sex.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: The date of scoring.}
      - name: has_prior_outcome
        description: The person entered the outcome cohort on or before that date.
      - {name: has_outcome, description: "Always false, as it is not known yet."}
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: age, description: Index year minus year of birth.}
      - {name: sex, description: "`male`, `female` or `unknown`."}

  - name: int_screening_cdm_values
    config: {meta: {by_database: true}}
    description: One row per CDM screening patient and feature whose value is known.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: feature_id, description: The feature.}
      - {name: value, description: "Its value, if it is a number or a flag."}
      - {name: level, description: "Its level, if it is a category."}

  - name: int_screening_features
    description: One row per database and feature that models may use.
    columns:
      - {name: database_id, description: The database.}
      - {name: feature_id, description: The feature.}
      - {name: feature_name, description: The feature in words.}
      - {name: kind, description: "`number`, `flag` or `category`."}
      - {name: levels, description: "A category's levels, in order."}
      - {name: cost, description: What it costs to find out.}

  - name: int_screening_values
    description: One row per screening patient, from any input, and feature whose value is known.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: feature_id, description: The feature.}
      - {name: value, description: "Its value, if it is a number or a flag."}
      - {name: level, description: "Its level, if it is a category."}

  - name: snapshots
    description: One row per database, person and index date. Tasks that share these share features.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: as_of_date, description: The index date.}
      - {name: year_of_birth, description: Null if unknown.}
      - {name: gender_concept_id, description: Null if unknown.}
      - {name: snapshot_id, description: The row's key.}
      - {name: age, description: Index year minus year of birth.}
      - {name: sex, description: "`male`, `female` or `unknown`."}

  - name: int_task_people
    description: One row per database, task and person, with label, split, age and sex.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: has_outcome, description: An outcome entry lies in the risk window.}
      - {name: is_test, description: In the test set.}
      - {name: fold, description: Cross-validation fold from 1; null in the test set.}
      - {name: draw, description: "Place in the seeded order, from 0 to 1."}
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: age, description: Index year minus year of birth.}
      - {name: sex, description: "`male`, `female` or `unknown`."}
