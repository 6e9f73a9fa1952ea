unit_tests:
  - name: a_missing_unit_is_inferred_only_where_it_is_plain
    description: The second unit is ten of the first. Person 8 has a history of the test, not a test.
    model: int_screening_records
    given:
      - {input: ref('stg_settings'), rows: [{screening_horizon_days: 1095}]}
      - input: ref('screening_quantities')
        rows: [{concept_set_id: q, min_value: 2, max_value: 100, likely_min: 2, likely_max: 50}]
      - input: ref('screening_units')
        rows:
          - {concept_set_id: q, unit_concept_id: 1, factor: 1}
          - {concept_set_id: q, unit_concept_id: 2, factor: 10}
          - {concept_set_id: q, unit_concept_id: 3, factor: 1}
      - input: ref('int_screening_concepts')
        rows:
          - {database_id: a, concept_set_id: q, concept_id: 9}
          - {database_id: a, concept_set_id: stroke, concept_id: 8}
      - input: ref('int_screening_index')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id, date '2020-01-01' as index_date
          from range(1, 12) as ids (id)
      - input: ref('stg_omop__events')
        format: csv
        rows: |
          database_id,person_id,domain,concept_id,start_date,value_as_number,unit_concept_id,value_as_concept_id
          a,1,measurement,9,2020-01-01,1.9,,
          a,2,measurement,9,2020-01-01,2,0,
          a,3,measurement,9,2020-01-01,5,,
          a,4,measurement,9,2020-01-01,5.5,0,
          a,5,measurement,9,2020-01-01,100,,
          a,6,measurement,9,2020-01-01,101,,
          a,7,measurement,9,2020-01-01,100,4,
          a,8,observation,1340204,2020-01-01,,,9
          a,9,observation,1340204,2019-01-01,,,8
          a,10,observation,1340204,2018-12-31,,,8
          a,11,observation,4167217,2020-01-01,,,8
    expect:
      format: csv
      rows: |
        person_id,domain,quantity,fate
        1,measurement,19,unit inferred
        2,measurement,,ambiguous unit
        3,measurement,,ambiguous unit
        4,measurement,5.5,unit inferred
        5,measurement,100,unit inferred
        6,measurement,,impossible value
        7,measurement,,unknown unit
        9,history,,

  - name: the_first_record_to_name_a_type_decides_the_label
    description: People 1 to 3 have a diagnostic result on day 5; 4 has a test with no usable value.
    model: screening_candidates
    given:
      - {input: ref('stg_settings'), rows: [{screening_horizon_days: 100, screening_abnormal_results: 1}]}
      - {input: ref('int_people'), format: sql, rows: "select 'a' as database_id, id as person_id, 1970 as year_of_birth from range(1, 5) as ids (id)"}
      - {input: ref('int_task_cohorts'), rows: []}
      - input: ref('int_screening_index')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id, date '2020-01-01' as index_date,
              date '2030-01-01' as period_end
          from range(1, 5) as ids (id)
      - input: ref('int_screening_records')
        format: csv
        rows: |
          database_id,person_id,concept_set_id,level,day_number,quantity,diagnostic_value
          a,1,hba1c,,5,9,6.5
          a,1,known_diabetes,other_type,101,,
          a,2,hba1c,,5,9,6.5
          a,2,known_diabetes,other_type,10,,
          a,2,known_diabetes,type_2,10,,
          a,3,hba1c,,5,9,6.5
          a,3,known_diabetes,other_type,11,,
          a,3,known_diabetes,type_2,10,,
          a,4,hba1c,,5,,6.5
    expect:
      format: csv
      rows: |
        person_id,was_tested,has_lab_result,days_at_risk
        1,true,false,100
        2,true,false,100
        3,true,true,5
        4,false,false,100

  - name: a_target_looks_ahead_from_the_first_day_at_risk
    description: Cohort 1 asks for a drug by day 20, and for a record up to 10 days after that.
    model: int_task_lookaheads
    given:
      - input: ref('int_cohort_definitions')
        rows:
          - {cohort_id: 1, anchor_key: 11, post_observation_days: 0}
          - {cohort_id: 2, anchor_key: 12, post_observation_days: 0}
      - input: ref('int_cohort_rules')
        format: csv
        rows: |
          cohort_id,rule_key,anchor_key,step,domain,start_to_day
          1,1,,entry,condition,
          1,2,11,include,drug,20
          1,3,2,attached,condition,10
          2,4,,entry,condition,
          2,5,12,include,drug,
      - input: ref('int_tasks')
        format: csv
        rows: |
          database_id,task_id,risk_start_day
          a,from_30,30
          a,from_31,31
          a,open,31
      - input: ref('int_task_cohort_sources')
        format: csv
        rows: |
          database_id,task_id,cohort_id,cohort_role,cohort_source
          a,from_30,1,target,seeds
          a,from_31,1,target,seeds
          a,from_31,2,outcome,seeds
          a,open,2,target,seeds
    expect:
      rows: [{task_id: from_30, lookahead_days: 30}, {task_id: open, lookahead_days: null}]
