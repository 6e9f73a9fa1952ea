with entries as (
    select * from {{ this_pass(ref('int_task_entries')) }}
),

indexed as (
    select
        entries.database_id,
        entries.task_id,
        entries.person_id,
        min(case when periods.person_id is not null then entries.start_date end) as index_date,
        -- Periods do not overlap, so the earliest one holds the earliest entry.
        min(periods.start_date) as period_start,
        min(periods.end_date) as period_end,
        min(case when periods.ends_in_death then periods.end_date end) as death_date
    from entries
    left join {{ this_pass(ref('int_followed_periods')) }} as periods
        on
            entries.database_id = periods.database_id
            and entries.person_id = periods.person_id
            and entries.start_date between periods.start_date and periods.end_date
    where entries.cohort_role = 'target' and entries.person_id is not null
    group by all
),

windows as (
    select
        indexed.*,
        tasks.prior_observation_days,
        tasks.prior_outcome_days,
        tasks.min_days_at_risk,
        tasks.sample_size,
        indexed.index_date + tasks.risk_start_day as risk_start,
        least(indexed.index_date + tasks.risk_end_day, indexed.period_end) as risk_end
    from indexed
    inner join {{ ref('int_tasks') }} as tasks
        on indexed.database_id = tasks.database_id and indexed.task_id = tasks.task_id
),

outcomes as (
    select
        windows.database_id,
        windows.task_id,
        windows.person_id,
        max(
            case when entries.start_date < windows.risk_start then entries.start_date end
        ) as prior_outcome_date,
        min(
            case
                when entries.start_date between windows.risk_start and windows.risk_end
                    then entries.start_date
            end
        ) as outcome_date
    from windows
    inner join entries
        on
            windows.database_id = entries.database_id
            and windows.task_id = entries.task_id
            and windows.person_id = entries.person_id
    where entries.cohort_role = 'outcome'
    group by all
),

screened as (
    select
        windows.database_id,
        windows.task_id,
        windows.person_id,
        windows.index_date,
        windows.risk_start,
        windows.risk_end,
        windows.sample_size,
        outcomes.prior_outcome_date,
        outcomes.outcome_date,
        case when windows.death_date <= windows.risk_end then windows.death_date end as death_date,
        case
            when windows.index_date is null then 2
            when coalesce(year(windows.index_date) - people.year_of_birth, -1) not between 0 and 120
                then 3
            when windows.index_date < windows.period_start + windows.prior_observation_days then 4
            when
                outcomes.prior_outcome_date is not null and (
                    windows.prior_outcome_days is null
                    or {{ days_between('outcomes.prior_outcome_date', 'windows.index_date') }}
                    <= windows.prior_outcome_days
                )
                then 5
            when windows.risk_end < windows.risk_start + (windows.min_days_at_risk - 1) then 6
        end as failed_step
    from windows
    left join {{ this_pass(ref('int_people')) }} as people
        on windows.database_id = people.database_id and windows.person_id = people.person_id
    left join outcomes
        on
            windows.database_id = outcomes.database_id
            and windows.task_id = outcomes.task_id
            and windows.person_id = outcomes.person_id
)

{{ sampled(
    'screened', ['database_id', 'task_id'],
    ['index_date', 'risk_start', 'risk_end', 'prior_outcome_date', 'outcome_date', 'death_date'], 7
) }}
