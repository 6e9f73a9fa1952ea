unit_tests:
  - name: population_rules_hold_on_their_boundary_days
    description: Index is 2020-01-01, in a leap year, so day 365 is 2020-12-31.
    model: task_candidates
    given:
      - input: ref('stg_settings')
        rows: [{random_seed: 1}]
      - input: ref('int_tasks')
        format: csv
        rows: |
          database_id,task_id,risk_start_day,risk_end_day,prior_observation_days,prior_outcome_days,min_days_at_risk,index_at,exclude_prior_outcome
          a,t,1,365,365,365,1,start,true
      - input: ref('int_people')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id, case when id != 12 then 1950 end as year_of_birth
          from range(1, 14) as ids (id)
      - input: ref('int_followed_periods')
        format: csv
        rows: |
          database_id,person_id,start_date,end_date
          a,1,2019-01-01,2022-01-01
          a,2,2019-01-02,2022-01-01
          a,3,2010-01-01,2022-01-01
          a,4,2010-01-01,2022-01-01
          a,5,2010-01-01,2022-01-01
          a,6,2010-01-01,2022-01-01
          a,7,2010-01-01,2022-01-01
          a,8,2010-01-01,2022-01-01
          a,9,2010-01-01,2020-01-01
          a,10,2010-01-01,2020-01-02
          a,10,2020-01-03,2022-01-01
          a,11,2020-01-02,2022-01-01
          a,12,2010-01-01,2022-01-01
          a,13,2010-01-01,2022-01-01
      - input: ref('int_task_entries')
        format: sql
        rows: |
          select 'a' as database_id, 't' as task_id, 'target' as cohort_role, id as person_id,
              date '2020-01-01' as start_date, cast(null as date) as end_date
          from range(1, 14) as ids (id)
          union all
          select 'a', 't', cohort_role, id, date '2020-01-01' + day, null
          from (values
              ('outcome', 3, 0), ('outcome', 4, 1), ('outcome', 5, 365), ('outcome', 6, 366),
              ('outcome', 7, -365), ('outcome', 8, -366), ('outcome', 10, 2),
              ('target', 13, -9000), ('target', 13, 5)
          ) as entries (cohort_role, id, day)
    expect:
      format: csv
      rows: |
        person_id,index_date,outcome_date,excluded_at_step
        1,2020-01-01,,
        2,2020-01-01,,4
        3,2020-01-01,,5
        4,2020-01-01,2020-01-02,
        5,2020-01-01,2020-12-31,
        6,2020-01-01,,
        7,2020-01-01,,5
        8,2020-01-01,,
        9,2020-01-01,,6
        10,2020-01-01,,
        11,,,2
        12,2020-01-01,,3
        13,2020-01-01,,

  - name: full_follow_up_needs_365_days_of_cases_and_non_cases_alike
    description: People 1 to 3 are followed for 364, 365 and 366 days. 4 is an early case.
    model: task_candidates
    given:
      - input: ref('stg_settings')
        rows: [{random_seed: 1}]
      - input: ref('int_tasks')
        format: csv
        rows: |
          database_id,task_id,risk_start_day,risk_end_day,prior_observation_days,min_days_at_risk,index_at,exclude_prior_outcome
          a,t,1,365,0,365,start,true
      - input: ref('int_people')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id, 1950 as year_of_birth
          from range(1, 6) as ids (id)
      - input: ref('int_followed_periods')
        format: csv
        rows: |
          database_id,person_id,start_date,end_date
          a,1,2020-01-01,2020-12-30
          a,2,2020-01-01,2020-12-31
          a,3,2020-01-01,2021-01-01
          a,4,2020-01-01,2020-12-30
          a,5,1990-01-01,1991-01-01
          a,5,2020-01-01,2021-01-01
      - input: ref('int_task_entries')
        format: csv
        rows: |
          database_id,task_id,cohort_role,person_id,start_date
          a,t,target,1,2020-01-01
          a,t,target,2,2020-01-01
          a,t,target,3,2020-01-01
          a,t,target,4,2020-01-01
          a,t,outcome,4,2020-02-01
          a,t,target,5,2020-01-01
          a,t,outcome,5,1990-06-01
    expect:
      rows:
        - {person_id: 1, excluded_at_step: 6}
        - {person_id: 2, excluded_at_step: null}
        - {person_id: 3, excluded_at_step: null}
        - {person_id: 4, excluded_at_step: 6}
        - {person_id: 5, excluded_at_step: 5}

  - name: every_entry_counts_from_its_end_within_the_study_dates
    description: >
      Person 1's stays end the day before the study, on its first day, on the day that the test set
      starts, and twice on its last day. Person 2 first comes on the day that the test set starts.
    model: task_candidates
    given:
      - input: ref('stg_settings')
        rows: [{random_seed: 1}]
      - input: ref('int_tasks')
        format: csv
        rows: |
          database_id,task_id,risk_start_day,risk_end_day,prior_observation_days,min_days_at_risk,index_at,entries,exclude_prior_outcome,first_index_date,last_index_date,test_from_date
          a,t,0,30,0,1,end,all,false,2020-01-01,2020-12-31,2020-07-01
          a,fixed,1,30,0,1,2020-01-01,all,false,,,
      - input: ref('int_people')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id, 1950 as year_of_birth from range(1, 4) as ids (id)
      - input: ref('int_followed_periods')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id, date '2010-01-01' as start_date,
              date '2022-01-01' as end_date, false as ends_in_death
          from range(1, 4) as ids (id)
      - input: ref('int_task_entries')
        format: csv
        rows: |
          database_id,task_id,cohort_role,person_id,start_date,end_date
          a,t,target,1,2019-12-30,2019-12-31
          a,t,target,1,2019-12-31,2020-01-01
          a,t,outcome,1,2019-12-31,2020-01-01
          a,t,outcome,1,2020-01-01,2020-01-02
          a,t,target,1,2020-06-01,2020-07-01
          a,t,target,2,2020-06-01,2020-07-01
          a,t,target,2,2020-12-01,2020-12-31
          a,t,target,2,2020-12-02,2020-12-31
          a,t,target,2,2020-12-02,2021-01-01
          a,fixed,target,1,2019-01-01,2019-12-31
          a,fixed,target,2,2019-01-01,2020-01-01
          a,fixed,target,3,2020-01-02,2021-01-01
    expect:
      format: csv
      rows: |
        task_id,person_id,index_date,outcome_date,n_entries,excluded_at_step
        t,1,,,1,2
        t,1,2020-01-01,2020-01-01,1,
        t,1,2020-07-01,,1,8
        t,2,2020-07-01,,1,
        t,2,2020-12-31,,2,
        t,2,,,1,2
        fixed,1,,,1,2
        fixed,2,2020-01-01,,1,
        fixed,3,,,1,2

  - name: twenty_outcomes_are_enough
    model: int_task_statuses
    overrides: {vars: {parts: [study]}}
    given:
      - input: ref('stg_settings')
        rows: [{min_outcomes: 20}]
      - input: ref('int_tasks')
        rows:
          - {database_id: a, task_id: nineteen}
          - {database_id: a, task_id: twenty}
          - {database_id: a, task_id: repeats}
          - {database_id: a, task_id: empty}
      - input: source('omop', 'inputs')
        rows: [{database_id: a}]
      - input: source('omop', 'flat_tasks')
        rows: []
      - input: ref('task_candidates')
        rows: [{database_id: a, task_id: nineteen}, {database_id: a, task_id: twenty}, {database_id: a, task_id: repeats}]
      - input: ref('labels')
        format: sql
        rows: |
          select 'a' as database_id, task_id, id < n as has_outcome, 365 as days_at_risk, 1 as weight,
              false as has_competing_event, false as is_censored, false as is_test,
              false as is_left_out, case when task_id = 'repeats' then greatest(id, 1) else id end as person_id
          from range(40) as ids (id), (values ('nineteen', 19), ('twenty', 20), ('repeats', 20)) as tasks (task_id, n)
    expect:
      rows:
        - {task_id: nineteen, status: too few outcomes (under 20)}
        - {task_id: twenty, status: ok}
        - {task_id: repeats, status: too few outcomes (under 20)}
        - {task_id: empty, status: no one in the target cohort}
