models:
  - name: code_features
    config: {meta: {by_database: true}}
    description: >
      One row per subject and condition or drug concept recorded on or before the index date.
    columns:
      - {name: subject_id, description: A row of `int_subjects`.}
      - {name: concept_id, description: The OMOP concept.}

  - name: phenotype_features
    config: {meta: {by_database: true}}
    description: >
      One row per subject and phenotype that the subject had, judged from records up to the index
      date alone.
    columns:
      - {name: subject_id, description: A row of `int_subjects`.}
      - {name: cohort_id, description: The cohort.}

  - name: int_predictor_phenotypes
    description: One row per phenotype in any predictor set or named in the review.
    columns:
      - {name: cohort_id, description: The cohort.}
      - {name: is_chosen, description: The constrained designs use it.}

  - name: int_predictor_problems
    description: One row per mistake in the predictor sets. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_subjects
    description: One row per database, person and index date. Tasks that share these share features.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: as_of_date, description: The index date.}
      - {name: year_of_birth, description: Null if unknown.}
      - {name: gender_concept_id, description: Null if unknown.}
      - {name: subject_id, description: The row's key.}
      - {name: age, description: Index year minus year of birth.}
      - {name: sex, description: "`male`, `female` or `unknown`."}
