anchors:
  - &screening "{{ 'screening' in var('parts') }}"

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
    data_tests: [{unique_key: {arguments: {columns: [database_id, task_id, snapshot_id, score_id]}}}]
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: score_id, description: The existing score.}
      - {name: points, description: The score on the index date.}
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: index_date, description: Day 0.}

  - name: phenotype_features
    config: {meta: {by_database: from_records}}
    description: >
      One row per snapshot and phenotype that the snapshot had, judged from records up to the index
      date alone.
    columns:
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: cohort_id, description: The cohort.}

  - name: predictor_catalogue
    description: One row per database and predictor that a design may use.
    columns:
      - {name: database_id, description: The database.}
      - {name: family, description: "`demographic`, `phenotype`, `code`, `feature`, `column` or `points`."}
      - name: source_id
        description: The cohort or concept; in other families, the place in the catalogue.
      - name: predictor_id
        description: Such as `age`, `phenotype:1154`, `code:313217` or `bmi`.
      - {name: predictor_name, description: It in words.}
      - {name: kind, description: "`number`, `flag` or `category`."}
      - {name: unit, description: What it is measured in.}
      - {name: min_value, description: Lowest possible value.}
      - {name: max_value, description: Highest possible value.}
      - {name: levels, description: "A category's levels, in order."}
      - {name: cost, description: What it costs to find out.}
      - {name: absence_means, description: "`no` or `unknown`, for a snapshot with no value."}

  - name: predictor_values
    description: >
      One row per snapshot and predictor that has a value. The catalogue says what no row means.
    columns:
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: family, description: "`demographic`, `phenotype`, `code`, `feature` or `points`."}
      - name: source_id
        description: The cohort or concept; in other families, the place in the catalogue.
      - {name: predictor_id, description: As in the catalogue.}
      - name: value
        description: A number; 1 for an indicator; for a category, the place in `levels`, from 0.

  - name: screening_guideline_points
    config: {enabled: *screening, meta: {by_database: true}}
    description: One row per screening patient and guideline.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: person_source_value, description: "A flat table's id, if it is text."}
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: model_id, description: The guideline.}
      - {name: has_diabetes, description: The label; null if the person is only to be scored.}
      - {name: weight, description: As in `labels`.}
      - {name: is_test, description: In the test set; null with no label.}
      - {name: points, description: Points by its rules.}
      - {name: should_screen, description: The person should be tested.}
      - {name: has_inputs, description: Everything that it requires is known.}
      - {name: score, description: What its AUROC ranks by.}

  - name: snapshots
    description: >
      One row per database, person and index date for which predictors are needed. Tasks share them.
    columns:
      - {name: snapshot_id, description: The key of the predictors. It is no person's id.}
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: Day 0; null in a flat table.}
      - {name: as_of_date, description: The last day that its predictors see.}
      - name: needs_history
        description: A study task or the scoring uses it, so it gets phenotypes and codes.
      - {name: needs_features, description: "Screening uses it, so it gets features."}
      - {name: year_of_birth, description: Null if unknown.}
      - {name: gender_concept_id, description: Null if unknown.}
      - {name: age, description: Index year minus year of birth.}
      - {name: sex, description: "`male`, `female` or `unknown`."}

  - name: int_cdm_features
    config: {enabled: *screening, meta: {by_database: true}}
    description: One row per snapshot in a CDM and feature whose value is known.
    columns:
      - {name: database_id, description: The database.}
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: feature_id, description: The feature.}
      - {name: value, description: "Its value, if it is a number or a flag."}
      - {name: level, description: "Its level, if it is a category."}

  - name: int_examples
    description: >
      One row per example or person to score, with what learning and judging need of them.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: person_source_value, description: "A flat table's id, if it is text."}
      - {name: index_date, description: Day 0.}
      - {name: as_of_date, description: The last day that its predictors see.}
      - {name: has_outcome, description: An outcome entry lies in the risk window.}
      - {name: sample, description: "`train`, `test`, `unlabelled` or `scoring`."}
      - {name: fold, description: "Cross-validation fold, for test people too."}
      - {name: draw, description: "Place in the seeded order, from 0 to 1."}
      - {name: weight, description: How many examples it counts as in a fit.}
      - {name: days_at_risk, description: As in `labels`.}
      - {name: is_left_out, description: As in `labels`.}
      - {name: is_test, description: In the test set.}
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: age, description: Index year minus year of birth.}
      - {name: sex, description: "`male`, `female` or `unknown`."}
      - {name: is_synthetic, description: The figures come from synthetic data.}

  - name: int_features
    config: {enabled: *screening}
    description: One row per snapshot, from any input, and feature whose value is known.
    columns:
      - {name: database_id, description: The database.}
      - {name: snapshot_id, description: A row of `snapshots`.}
      - {name: feature_id, description: The feature.}
      - {name: value, description: "Its value, if it is a number or a flag."}
      - {name: level, description: "Its level, if it is a category."}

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
