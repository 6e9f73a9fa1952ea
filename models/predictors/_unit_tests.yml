unit_tests:
  - name: score_items_count_from_day_minus_365_to_day_0
    model: existing_scores
    given:
      - input: ref('score_components')
        rows: [{score_id: s, component_id: drug, points: 2}, {score_id: s, component_id: ever, points: 1}]
      - input: ref('int_score_problems')
        rows: []
      - input: ref('score_criteria')
        format: csv
        rows: |
          score_id,component_id,domain,concept_set_id,lookback_days,counts_history
          s,drug,drug,c,365,true
          s,ever,condition,c,,true
      - input: ref('int_score_concepts')
        rows: [{database_id: a, concept_set_id: c, concept_id: 9}]
      - input: ref('int_tasks')
        rows: [{database_id: a, task_id: t, score_ids: s}]
      - input: ref('labels')
        format: sql
        rows: |
          select 'a' as database_id, 't' as task_id, id as person_id,
              date '2020-01-01' as index_date, date '2020-01-01' as as_of_date
          from range(1, 7) as ids (id)
      - input: ref('snapshots')
        format: sql
        rows: |
          select 'a' as database_id, id as snapshot_id, id as person_id,
              date '2020-01-01' as index_date, date '2020-01-01' as as_of_date,
              50 as age, 8507 as gender_concept_id
          from range(1, 7) as ids (id)
      - input: ref('stg_omop__events')
        format: csv
        rows: |
          database_id,person_id,domain,concept_id,start_date,value_as_concept_id
          a,1,drug,9,2018-12-31,
          a,2,drug,9,2019-01-01,
          a,3,drug,9,2020-01-01,
          a,4,drug,9,2020-01-02,
          a,5,observation,1340204,2020-01-01,9
          a,6,observation,1340204,2020-01-02,9
    expect:
      format: csv
      rows: |
        person_id,points
        1,0
        2,2
        3,2
        4,0
        5,1
        6,0

  - name: codes_count_up_to_day_0_and_only_once
    model: code_features
    given:
      - input: ref('snapshots')
        rows: [{database_id: a, person_id: 1, snapshot_id: 1, as_of_date: 2020-01-01, needs_history: true}]
      - input: ref('stg_omop__events')
        format: csv
        rows: |
          database_id,person_id,domain,concept_id,start_date
          a,1,condition,10,2020-01-01
          a,1,drug,10,2019-01-01
          a,1,condition,11,2020-01-02
          a,1,drug,12,1980-01-01
          a,1,drug,0,2020-01-01
          a,1,procedure,13,2020-01-01
          b,1,condition,14,2020-01-01
    expect:
      rows: [{concept_id: 10}, {concept_id: 12}]
