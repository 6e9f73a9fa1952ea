unit_tests:
  - name: someone_censored_on_an_outcome_day_was_still_at_risk
    description: Survival is 3/4 on day 10, then 1/2 of that on day 365.
    model: task_summary
    given:
      - input: source('omop', 'inputs')
        rows: [{database_id: a}]
      - input: ref('int_task_statuses')
        rows: [{database_id: a, task_id: t}]
      - input: ref('int_tasks')
        rows: [{database_id: a, task_id: t, risk_end_day: 365}]
      - input: ref('task_candidates')
        format: csv
        rows: |
          database_id,task_id,index_date,risk_end,outcome_date
          a,t,2020-01-01,2020-12-31,2020-01-11
          a,t,2020-01-01,2020-01-11,
          a,t,2020-01-01,2020-12-31,2020-12-31
          a,t,2020-01-01,2020-12-31,
    expect:
      rows: [{n_people: 4, n_outcomes: 2, n_people_censored: 1, kaplan_meier_risk: 0.625}]
