models:
  - name: int_censoring_strata
    description: >
      One row per database, task, side of the split, sex, score and age, where anyone is censored.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: is_test, description: In the test set.}
      - {name: sex, description: "`male`, `female` or `unknown`."}
      - {name: score, description: As in `int_staying_scores`.}
      - {name: age, description: Index year minus year of birth.}
      - {name: stratum, description: The people with whom it shares a curve of loss to follow-up.}

  - name: int_data_ends
    description: One row per database that has records.
    columns:
      - {name: database_id, description: The database.}
      - {name: end_date, description: "The day of its last record, strays apart."}
      - name: is_abrupt
        description: Its last three months are so full that the silence after them is the data's end.

  - name: int_followed_periods
    description: >
      One row per database, person and observation period, ended at death or at the end of the data.
    columns:
      - {name: database_id, description: The database.}
      - {name: person_id, description: The person.}
      - {name: start_date, description: First day.}
      - {name: end_date, description: Last day. It is before the first if no day is left.}
      - {name: ends_in_death, description: The last day is that of death.}
      - {name: recorded_end, description: The last day as the database gives it.}
      - {name: next_start, description: The first day of the person's next period.}
      - {name: death_date, description: "The person's earliest death, whenever it is."}

  - name: int_late_deaths
    description: >
      One row per database, cohort that means death, and person who died shortly after observation.
    columns:
      - {name: database_id, description: The database.}
      - {name: cohort_id, description: The cohort.}
      - {name: person_id, description: The person.}
      - {name: start_date, description: The day of death.}
      - {name: cohort_source, description: "`seeds` or `database`."}

  - name: int_outcomes
    config: {meta: {by_database: true}}
    description: One row per database, task, person and index date, with how the time at risk ended.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: As in `labels`.}
      - {name: as_of_date, description: As in `labels`.}
      - {name: has_outcome, description: As in `labels`.}
      - {name: is_test, description: As in `labels`.}
      - {name: fold, description: As in `labels`.}
      - {name: refit_fold, description: As in `labels`.}
      - {name: draw, description: As in `labels`.}
      - {name: days_at_risk, description: As in `labels`.}
      - {name: has_competing_event, description: As in `labels`.}
      - {name: is_censored, description: As in `labels`.}
      - {name: age, description: Index year minus year of birth; -1 if unknown.}
      - {name: sex, description: "`male`, `female` or `unknown`."}

  - name: int_scored_outcomes
    description: One row per row of `int_outcomes`.
    columns:
      - {name: database_id, description: As in `int_outcomes`.}
      - {name: task_id, description: As in `int_outcomes`.}
      - {name: person_id, description: As in `int_outcomes`.}
      - {name: index_date, description: As in `int_outcomes`.}
      - {name: as_of_date, description: As in `int_outcomes`.}
      - {name: has_outcome, description: As in `int_outcomes`.}
      - {name: is_test, description: As in `int_outcomes`.}
      - {name: fold, description: As in `int_outcomes`.}
      - {name: refit_fold, description: As in `int_outcomes`.}
      - {name: draw, description: As in `int_outcomes`.}
      - {name: days_at_risk, description: As in `int_outcomes`.}
      - {name: has_competing_event, description: As in `int_outcomes`.}
      - {name: is_censored, description: As in `int_outcomes`.}
      - {name: age, description: As in `int_outcomes`.}
      - {name: sex, description: As in `int_outcomes`.}
      - {name: score, description: "As in `int_staying_scores`, or else 0."}
      - {name: is_in_deserted_band, description: "`is_deserted` of `int_staying_scores`."}

  - name: int_staying_scores
    config: {meta: {by_database: true}}
    description: >
      One row per example whose codes or cells say something of staying observed. A CDM's task has them
      if over a fifth of its training people are censored.
    columns:
      - {name: database_id, description: The database.}
      - {name: task_id, description: The task.}
      - {name: person_id, description: The person.}
      - {name: index_date, description: Day 0.}
      - name: score
        description: The summed logarithms, in tenths, of how much likelier its codes' holders are to stay.
      - {name: is_deserted, description: Hardly anyone in one of its levels or bands is observed to the end.}

unit_tests:
  - name: follow_up_ends_at_death_or_with_the_data
    description: 2020-12-31 is 60 days before 2021-03-01. Database b has too few records to judge by.
    model: int_followed_periods
    given:
      - input: ref('stg_settings')
        rows: [{death_grace_days: 60}]
      - input: ref('int_people')
        format: sql
        rows: |
          select 'a' as database_id, id as person_id, 1950 as year_of_birth from range(1, 6) as ids (id)
      - input: ref('int_data_ends')
        rows:
          - {database_id: a, end_date: 2021-06-30, is_abrupt: true}
          - {database_id: b, end_date: 2021-06-30, is_abrupt: false}
      - input: ref('int_observation_periods')
        format: csv
        rows: |
          database_id,person_id,start_date,end_date
          a,1,2020-01-01,2020-12-31
          a,2,2020-01-01,2020-12-31
          a,3,2020-01-01,2020-12-31
          a,4,2020-01-01,2020-12-31
          a,4,2021-01-15,2021-04-01
          a,5,2020-01-01,2021-07-01
          b,5,2020-01-01,2021-07-01
          b,6,2020-01-01,9999-12-31
      - input: source('omop', 'death')
        format: csv
        rows: |
          database_id,person_id,death_date
          a,1,1900-01-01
          a,1,2020-12-30
          a,2,2021-03-01
          a,3,2021-03-02
          a,4,2021-01-15
    expect:
      format: csv
      rows: |
        database_id,person_id,end_date,ends_in_death
        a,1,2020-12-30,true
        a,2,2021-03-01,true
        a,3,2020-12-31,false
        a,4,2020-12-31,false
        a,4,2021-01-15,true
        a,5,2021-06-30,false
        b,5,2021-07-01,false
        b,6,2021-06-30,false

  - name: the_censored_pass_their_weight_to_those_seen_later
    description: >
      2 leaves on the day of 1's outcome, so only 3, 4 and 5 share its weight. 6 is in the test set.
    model: labels
    given:
      - input: ref('stg_settings')
        rows: [{lost_to_follow_up: weight}]
      - input: ref('int_censoring_strata')
        rows:
          - {database_id: a, task_id: t, is_test: false, sex: male, age: 50, score: 0, stratum: s}
      - input: ref('int_scored_outcomes')
        format: csv
        rows: |
          database_id,task_id,sex,age,score,person_id,is_test,days_at_risk,is_censored
          a,t,male,50,0,1,false,10,false
          a,t,male,50,0,2,false,10,true
          a,t,male,50,0,3,false,11,false
          a,t,male,50,0,4,false,364,true
          a,t,male,50,0,5,false,365,false
          a,t,male,50,0,6,true,365,false
    expect:
      rows:
        - {person_id: 1, weight: 1}
        - {person_id: 2, weight: 0}
        - {person_id: 3, weight: 1.33333333}
        - {person_id: 4, weight: 0}
        - {person_id: 5, weight: 2.66666667}
        - {person_id: 6, weight: 1}
