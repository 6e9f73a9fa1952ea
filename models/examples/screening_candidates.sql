with records as (
    select * from {{ this_pass(ref('int_screening_records')) }}
),

people as (
    select
        indexed.database_id,
        indexed.person_id,
        indexed.index_date,
        year(indexed.index_date) - persons.year_of_birth as age,
        {{ days_between('indexed.index_date', 'indexed.period_end') }} as days_observed,
        least(
            {{ days_between('indexed.index_date', 'indexed.period_end') }},
            settings.screening_horizon_days
        ) as last_day
    from {{ this_pass(ref('int_screening_index')) }} as indexed
    inner join {{ this_pass(ref('int_people')) }} as persons
        on indexed.database_id = persons.database_id and indexed.person_id = persons.person_id
    cross join {{ ref('stg_settings') }} as settings
),

history as (
    select
        records.database_id,
        records.person_id,
        bool_or(
            records.day_number <= 0
            and records.concept_set_id in ('known_diabetes', 'glucose_lowering_drugs')
        ) as had_diabetes,
        -- Whoever ordered a test saw its result, even if the database lacks it.
        bool_or(
            records.day_number <= 0 and (
                records.diagnostic_value is not null
                or records.concept_set_id = 'other_diabetes_tests'
            )
        ) as had_test,
        bool_or(
            records.day_number between 1 and people.last_day
            and records.diagnostic_value is not null and records.quantity is not null
        ) as was_tested,
        -- The first record to name a type decides it, since a result precedes its diagnosis.
        min(case when records.level = 'other_type' then records.day_number end) <= coalesce(
            min(case when records.level = 'type_2' then records.day_number end), 9999999
        ) as has_other_type
    from records
    inner join people
        on records.database_id = people.database_id and records.person_id = people.person_id
    group by all
),

abnormal as (
    select distinct
        records.database_id,
        records.person_id,
        records.day_number
    from records
    cross join {{ ref('stg_settings') }} as settings
    where records.day_number > 0 and records.quantity >= records.diagnostic_value
    qualify
        dense_rank() over (
            partition by records.database_id, records.person_id
            order by records.day_number, records.concept_set_id
        ) = settings.screening_abnormal_results
),

visits as (
    select
        records.database_id,
        records.person_id,
        lead(records.day_number, 1, people.last_day) over (
            partition by records.database_id, records.person_id order by records.day_number
        ) - records.day_number as gap_days
    from records
    inner join people
        on records.database_id = people.database_id and records.person_id = people.person_id
    where
        records.concept_set_id = 'outpatient'
        and records.domain = 'visit'
        and records.day_number between -365 and people.last_day
),

gaps as (
    select
        database_id,
        person_id,
        max(gap_days) as longest_gap_days
    from visits
    group by all
),

diagnoses as (
    select
        people.database_id,
        people.person_id,
        min({{ days_between('people.index_date', 'cohorts.start_date') }}) as day_number
    from {{ this_pass(ref('int_task_cohorts')) }} as cohorts
    inner join {{ ref('stg_settings') }} as settings
        on cohorts.cohort_id = settings.screening_diagnosis_cohort_id
    inner join people
        on cohorts.database_id = people.database_id and cohorts.person_id = people.person_id
    group by all
),

screened as {{ once() }} (
    select
        people.database_id,
        people.person_id,
        people.index_date,
        settings.screening_sample_size as sample_size,
        coalesce(history.was_tested, false) as was_tested,
        history.has_other_type is not true
        and coalesce(diagnoses.day_number between 1 and people.last_day, false) as has_diagnosis,
        history.has_other_type is not true
        and coalesce(abnormal.day_number <= people.last_day, false) as has_lab_result,
        case
            when history.has_other_type then people.last_day
            else least(people.last_day, diagnoses.day_number, abnormal.day_number)
        end as days_at_risk,
        case
            when people.days_observed < 0 then 2
            when
                coalesce(people.age, -1)
                not between settings.screening_min_age and settings.screening_max_age
                then 3
            when history.had_diabetes or diagnoses.day_number <= 0 then 4
            when history.had_test then 5
            when people.days_observed < coalesce(settings.screening_min_follow_up_days, 1) then 6
            when gaps.longest_gap_days > settings.screening_max_visit_gap_days then 7
        end as failed_step
    from people
    cross join {{ ref('stg_settings') }} as settings
    {% for part in ['history', 'abnormal', 'gaps', 'diagnoses'] %}
        left join {{ part }}
            on
                people.database_id = {{ part }}.database_id
                and people.person_id = {{ part }}.person_id
    {% endfor %}
)

{{ sampled(
    'screened', ['database_id'],
    ['index_date', 'was_tested', 'has_diagnosis', 'has_lab_result', 'days_at_risk'], 8
) }}
