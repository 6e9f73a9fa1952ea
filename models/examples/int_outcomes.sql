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

split as {{ once() }} (
    {{ split_people('ended', 'database_id, task_id') }}
),

-- Counting everyone's records is worth its time only where many leave.
heavy_loss as {{ once() }} (
    select
        database_id,
        task_id,
        is_test
    from split
    group by all
    having 5 * count_if(is_censored) > count(*)
),

histories as (
    select
        dates.database_id,
        dates.person_id,
        dates.index_date,
        dates.as_of_date,
        count(*) as n_records
    from {{ ref('stg_omop__events') }} as events
    inner join (
        select distinct
            split.database_id,
            split.person_id,
            split.index_date,
            split.as_of_date
        from split
        semi join heavy_loss
            on {{ same_side('split', 'heavy_loss') }}
    ) as dates
        on
            events.database_id = dates.database_id
            and events.person_id = dates.person_id
            and events.start_date <= dates.as_of_date
    where events.domain in ('condition', 'drug')
    group by all
)

select
    split.database_id,
    split.task_id,
    split.person_id,
    split.index_date,
    split.as_of_date,
    split.has_outcome,
    {% for column in ['is_test', 'fold', 'refit_fold'] %}
        case when split.has_outcome is not null then split.{{ column }} end as {{ column }},
    {% endfor %}
    split.draw,
    split.days_at_risk,
    split.has_died and not split.has_outcome as has_competing_event,
    split.is_censored,
    coalesce(split.age, -1) as age,
    split.sex,
    cast(floor(2 * log2(coalesce(histories.n_records, 0) + 1.01)) as integer) as history
from split
left join heavy_loss
    on {{ same_side('split', 'heavy_loss') }}
left join histories
    on {{ same_snapshot('split', 'histories') }} and heavy_loss.task_id is not null
