unit_tests:
  - name: a_new_user_needs_365_days_before_the_first_exposure_ever
    description: Person 3's first exposure came before observation. Person 4 took a descendant.
    model: int_sweep_entries
    given:
      - input: ref('int_sweep_targets')
        rows: [{database_id: a, target_id: 9, target_key: 1}]
      - input: source('omop', 'concept_ancestor')
        rows: [{database_id: a, ancestor_concept_id: 9, descendant_concept_id: 10}]
      - input: ref('int_people')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id, 1950 as year_of_birth, 0 as gender_concept_id
          from range(1, 5) as ids (id)
      - input: ref('int_followed_periods')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id,
              date '2019-01-01' as start_date, date '2021-01-01' as end_date
          from range(1, 5) as ids (id)
      - input: ref('stg_omop__events')
        format: csv
        rows: |
          database_id,person_id,domain,concept_id,start_date
          a,1,drug,9,2020-01-01
          a,2,drug,9,2019-12-31
          a,2,drug,9,2020-06-01
          a,3,drug,10,2001-01-01
          a,3,drug,9,2020-06-01
          a,4,drug,10,2020-06-01
    expect:
      rows:
        - {person_id: 1, index_date: 2020-01-01, risk_end: 2020-12-31}
        - {person_id: 4, index_date: 2020-06-01, risk_end: 2021-01-01}

  - name: a_case_enters_on_days_1_to_365_whatever_came_before
    model: int_sweep_cases
    given:
      - input: ref('int_sweep_entries')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id, 1 as target_key,
              date '2020-01-01' as index_date, date '2020-12-31' as risk_end
          from range(1, 5) as ids (id)
      - input: ref('int_sweep_cohorts')
        format: csv
        rows: |
          database_id,cohort_id,person_id,start_date
          a,5,1,2020-01-01
          a,5,2,2019-01-01
          a,5,2,2020-01-02
          a,5,3,2020-12-31
          a,5,4,2021-01-01
    expect:
      rows: [{person_id: 2}, {person_id: 3}]

  - name: a_zero_denominator_gives_zero_or_infinity
    description: Code 1 is in everyone, 2 in just the cases, 3 in just the others, 4 in half the others.
    model: code_smds
    given:
      - input: ref('sweep_pairs')
        rows: [{pair_key: 1, target_key: 1, n_people: 30, n_cases: 10, status: ok}]
      - input: ref('code_ranking')
        rows: [{concept_id: 1}, {concept_id: 2}, {concept_id: 3}, {concept_id: 4}]
      - input: ref('int_sweep_counts')
        format: csv
        rows: |
          target_key,pair_key,concept_id,n_people
          1,,1,30
          1,1,1,10
          1,,2,10
          1,1,2,10
          1,,3,20
          1,,4,10
    expect:
      format: csv
      rows: |
        concept_id,smd
        1,0
        2,inf
        3,-inf
        4,-1.414213562373095
