sources:
  - name: omop
    description: >
      Every configured CDM database as one, keyed by `database_id`. These are read-only views that
      exist while dbt runs; `python/phenorisk/sources/contract.py` lists their columns.
    database: "{{ 'cdm' if target.type == 'duckdb' else 'global_temp' }}"
    schema: "{{ 'main' if target.type == 'duckdb' else 'global_temp' }}"
    tables:
      - name: databases
        description: One row per configured database, and whether it is held out or synthetic.
      - name: person
        description: One row per person. Required.
      - name: observation_period
        description: One row per span in which a person's care is recorded. Required.
      - name: concept
        description: One row per concept of the vocabulary. Required.
      - name: concept_ancestor
        description: One row per concept and each of its descendants. Required.
      - name: condition_occurrence
        description: One row per recorded diagnosis or symptom. Optional.
      - name: drug_exposure
        description: One row per prescription, dispensing or dose. Optional.
      - name: procedure_occurrence
        description: One row per procedure. Optional.
      - name: device_exposure
        description: One row per use of a device. Optional.
      - name: measurement
        description: One row per lab result or vital sign. Optional.
      - name: observation
        description: One row per other clinical fact. Optional.
      - name: visit_occurrence
        description: One row per visit or stay. Optional.
      - name: death
        description: One row per recorded death. Optional.
      - name: cohort
        description: One row per entry in a cohort that the site built itself. Optional.
      - name: payer_plan_period
        description: One row per span of insurance cover. Optional.
      - name: inputs
        description: One row per configured database, flat table or site of one.
      - name: flat_tasks
        description: One row per flat table or site and outcome column, with its horizon.
      - name: flat_outcomes
        description: One row per such task and person, with the outcome if it is known.
      - name: flat_columns
        description: One row per flat table or site and predictor column, with its kind.
      - name: flat_values
        description: One row per person of a flat table and column whose value is known.
      - name: learners
        description: One row per file in `learners/`, named for its `algorithm`.
      - name: saved_models
        description: One row per model in the files that `PHENORISK_MODELS` names.
      - name: saved_definitions
        description: One row per seed row that those files carry.
