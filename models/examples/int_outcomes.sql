with in_cdm as (
    select
        candidates.database_id,
        candidates.task_id,
        candidates.person_id,
        candidates.index_date,
        least(candidates.index_date, candidates.risk_start - 1) as as_of_date,
        candidates.index_date >= tasks.test_from_date as is_late,
        candidates.outcome_date is not null as has_outcome,
        candidates.death_date is not null as has_died,
        {{ days_between(
            'candidates.risk_start', 'coalesce(candidates.outcome_date, candidates.risk_end)'
        ) }} + 1 as days_at_risk,
        tasks.risk_end_day - tasks.risk_start_day + 1 as window_days
    from {{ this_pass(ref('task_candidates')) }} as candidates
    inner join {{ ref('int_tasks') }} as tasks
        on candidates.database_id = tasks.database_id and candidates.task_id = tasks.task_id
    where candidates.excluded_at_step is null
    {% if runs('screening') %}
        union all
        select
            candidates.database_id,
            'diabetes_screening' as task_id,
            candidates.person_id,
            candidates.index_date,
            candidates.index_date as as_of_date,
            null as is_late,
            candidates.has_diagnosis or candidates.has_lab_result as has_outcome,
            periods.person_id is not null as has_died,
            candidates.days_at_risk,
            settings.screening_horizon_days as window_days
        from {{ this_pass(ref('screening_candidates')) }} as candidates
        left join {{ this_pass(ref('int_followed_periods')) }} as periods
            on
                candidates.database_id = periods.database_id
                and candidates.person_id = periods.person_id
                and candidates.days_at_risk
                = {{ days_between('candidates.index_date', 'periods.end_date') }}
                and periods.ends_in_death
                and periods.start_date <= periods.end_date
        cross join {{ ref('stg_settings') }} as settings
        where candidates.excluded_at_step is null
    {% endif %}
),

included as (
    select
        in_cdm.*,
        in_cdm.person_id as unit_id,
        cast(year(in_cdm.index_date) - people.year_of_birth as integer) as age,
        {{ sex_of('people.gender_concept_id') }} as sex
    from in_cdm
    inner join {{ this_pass(ref('int_people')) }} as people
        on in_cdm.database_id = people.database_id and in_cdm.person_id = people.person_id
    union all
    select
        database_id,
        task_id,
        person_id,
        null as index_date,
        null as as_of_date,
        null as is_late,
        has_outcome,
        has_died,
        days_at_risk,
        window_days,
        unit_id,
        age,
        sex
    from {{ this_pass(ref('int_flat_examples')) }}
),

ended as (
    select
        *,
        coalesce(days_at_risk < window_days and not (has_outcome or has_died), false) as is_censored
    from included
),

split as (
    {{ split_people('ended', 'database_id, task_id') }}
)

select
    database_id,
    task_id,
    person_id,
    index_date,
    as_of_date,
    has_outcome,
    {% for column in ['is_test', 'fold', 'refit_fold'] %}
        case when has_outcome is not null then {{ column }} end as {{ column }},
    {% endfor %}
    draw,
    days_at_risk,
    has_died and not has_outcome as has_competing_event,
    is_censored,
    coalesce(age, -1) as age,
    sex
from split
