anchors:
  - &discovery "{{ 'discovery' in var('parts') }}"
  - &screening "{{ 'screening' in var('parts') }}"
  - &key {meta: {shared_as: key}}
  - &label {meta: {shared_as: label}}

models:
  - name: build_inputs
    description: One row per database that these tables were built from.
    columns:
      - {name: database_id, description: The database., config: *key}
      - name: is_held_out
        description: The database takes no part in choosing predictors.
        config: *label
      - {name: is_synthetic, description: The figures come from synthetic data., config: *label}
      - name: origin
        description: "A hash of where it is, how it is configured, and any saved models' definitions."
        config: *label

  - name: int_annotation_problems
    description: One row per mistake in `code_annotations.csv`. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_cohort_problems
    description: One row per mistake in the cohort seeds. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_design_problems
    description: One row per mistake in `designs.csv`. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_predictor_problems
    description: One row per mistake in the predictor sets. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_score_problems
    description: One row per mistake in the score seeds. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_screening_problems
    config: {enabled: *screening}
    description: One row per mistake in the screening seeds or settings. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_sweep_problems
    config: {enabled: *discovery}
    description: One row per mistake in the sweep's seeds or settings. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}

  - name: int_task_problems
    description: One row per mistake in `tasks.csv`. Any row stops the build.
    columns:
      - {name: problem, description: Where the mistake is and what it is.}
