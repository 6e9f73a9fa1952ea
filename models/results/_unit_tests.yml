unit_tests:
  - name: someone_censored_on_an_outcome_day_was_still_at_risk
    description: >
      1 of 5 has the outcome on day 10, when another is last seen. 1 of the 3 left dies, and 1 of the
      last 2 has the outcome: 1/5 + 4/5 * 2/3 * 1/2.
    model: task_summary
    given:
      - input: source('omop', 'inputs')
        rows: [{database_id: a}]
      - input: ref('int_task_statuses')
        rows: [{database_id: a, task_id: t}]
      - input: source('omop', 'flat_tasks')
        rows: []
      - input: ref('int_task_cautions')
        rows: []
      - input: ref('int_tasks')
        rows: [{database_id: a, task_id: t, risk_end_day: 365}]
      - input: ref('labels')
        format: csv
        rows: |
          database_id,task_id,days_at_risk,has_outcome,has_competing_event,is_censored
          a,t,10,true,false,false
          a,t,10,false,false,true
          a,t,20,false,true,false
          a,t,365,true,false,false
          a,t,365,false,false,false
    expect:
      rows:
        - {n_people: 5, n_people_censored: 1, kaplan_meier_risk: 0.6, aalen_johansen_risk: 0.4666666667}

  - name: sizes_are_rileys
    description: >
      At a risk of 0.05, Riley et al. 2020 ask 5,249 people for 30 parameters, with R2 rounded up to
      0.05. At 0.018, Riley et al. 2021 ask 20,975 to judge observed over expected.
    model: sample_sizes
    given:
      - input: source('omop', 'inputs')
        rows: [{database_id: a}]
      - input: ref('stg_settings')
        rows: [{min_cell_count: 5}]
      - input: ref('int_aurocs')
        rows: []
      - input: ref('fits')
        format: csv
        rows: |
          database_id,task_id,design_id,stage,status,n_parameters
          a,50,d,train,ok,30
          a,18,d,train,ok,1
      - input: ref('labels')
        format: sql
        rows: |
          select 'a' as database_id, cast(n as string) as task_id, id < n as has_outcome,
              id % 4 = 0 as is_test, 1 as weight
          from range(1000) as ids (id), (values (50), (18)) as tasks (n)
    expect:
      rows:
        - {task_id: "50", people_needed_to_fit: 5400, people_needed_to_judge: 7400}
        - {task_id: "18", people_needed_to_fit: 360, people_needed_to_judge: 21000}
