unit_tests:
  - name: periods_merge_when_they_share_a_day_but_not_when_they_only_touch
    model: int_observation_periods
    given:
      - input: ref('build_inputs')
        rows: []
      - input: source('omop', 'observation_period')
        format: csv
        rows: |
          database_id,person_id,observation_period_start_date,observation_period_end_date
          a,1,2020-01-01,2020-06-30
          a,1,2020-02-01,2020-02-02
          a,1,2020-06-30,2020-12-31
          a,1,2021-01-01,2021-12-31
          a,1,2021-01-01,2021-12-31
          a,2,2020-01-02,2020-01-01
    expect:
      format: csv
      rows: |
        person_id,start_date,end_date
        1,2020-01-01,2020-12-31
        1,2021-01-01,2021-12-31
