unit_tests:
  - name: codes_count_up_to_day_0_and_only_once
    model: code_features
    given:
      - input: ref('int_subjects')
        rows: [{database_id: a, person_id: 1, subject_id: 1, as_of_date: 2020-01-01}]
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
