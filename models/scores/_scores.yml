models:
  - name: existing_scores
    config: {meta: {by_database: true}}
    description: One row per database, task, person and existing score of that task.
    data_tests:
      - unique_key: {arguments: {columns: [database_id, task_id, person_id, score_id]}}
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: score_id, description: The existing score.}
      - {name: points, description: The score on the index date.}

  - name: int_score_concepts
    description: One row per database, concept set of a score, and member concept.
    columns:
      - {name: database_id, description: The database.}
      - {name: concept_set_id, description: The concept set.}
      - {name: concept_id, description: The OMOP concept.}

  - name: int_score_problems
    description: One row per mistake in the score seeds. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}
