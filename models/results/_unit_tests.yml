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
