with entries as (
    select * from {{ this_pass(ref('int_task_entries')) }}
),

tasks as (
    select
        *,
        {{ fixed_date('index_at') }} as fixed_date
    from {{ ref('int_tasks') }}
),

dated as (
    select
        entries.database_id,
        entries.task_id,
        entries.person_id,
        tasks.entries = 'all' as takes_all,
        tasks.first_index_date,
        tasks.last_index_date,
        case
            when tasks.index_at = 'start' then entries.start_date
            when tasks.index_at = 'end'
                then case when entries.end_date >= entries.start_date then entries.end_date end
            when
                tasks.fixed_date between entries.start_date
                and coalesce(entries.end_date, tasks.fixed_date)
                then tasks.fixed_date
        end as entry_date
    from entries
    inner join tasks
        on entries.database_id = tasks.database_id and entries.task_id = tasks.task_id
    where entries.cohort_role = 'target' and entries.person_id is not null
),

-- Entries that cannot be an index share one row, as do all of a person's if only the first counts.
indexed as (
    select
        dated.database_id,
        dated.task_id,
        dated.person_id,
        min(case when periods.person_id is not null then dated.entry_date end) as index_date,
        -- Periods do not overlap, so the earliest one holds the earliest entry.
        min(periods.start_date) as period_start,
        min(periods.end_date) as period_end,
        min(case when periods.ends_in_death then periods.end_date end) as death_date,
        count(*) as n_entries
    from dated
    left join {{ this_pass(ref('int_followed_periods')) }} as periods
        on
            dated.database_id = periods.database_id
            and dated.person_id = periods.person_id
            and dated.entry_date between greatest(periods.start_date, dated.first_index_date)
            and least(periods.end_date, dated.last_index_date)
    group by
        dated.database_id, dated.task_id, dated.person_id,
        case when dated.takes_all and periods.person_id is not null then dated.entry_date end
),

windows as (
    select
        indexed.*,
        tasks.prior_observation_days,
        tasks.exclude_prior_outcome,
        tasks.prior_outcome_days,
        tasks.test_from_date,
        tasks.min_days_at_risk,
        tasks.sample_size,
        indexed.index_date + tasks.risk_start_day as risk_start,
        least(indexed.index_date + tasks.risk_end_day, indexed.period_end) as risk_end
    from indexed
    inner join tasks
        on indexed.database_id = tasks.database_id and indexed.task_id = tasks.task_id
),

outcomes as (
    select
        windows.database_id,
        windows.task_id,
        windows.person_id,
        windows.index_date,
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
        windows.test_from_date,
        windows.n_entries,
        outcomes.prior_outcome_date,
        outcomes.outcome_date,
        case when windows.death_date <= windows.risk_end then windows.death_date end as death_date,
        case
            when windows.index_date is null then 2
            when coalesce(year(windows.index_date) - people.year_of_birth, -1) not between 0 and 120
                then 3
            when windows.index_date < windows.period_start + windows.prior_observation_days then 4
            when
                windows.exclude_prior_outcome and outcomes.prior_outcome_date is not null and (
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
            and windows.index_date = outcomes.index_date
),

{% set columns = [
    'index_date', 'risk_start', 'risk_end', 'prior_outcome_date', 'outcome_date', 'death_date',
    'n_entries'
] %}

sampled as {{ once() }} (
    {{ sampled('screened', ['database_id', 'task_id'], columns + ['test_from_date'], 7) }}
),

-- Dropping their training entries instead would choose the training set by the future.
trained_on as (
    select distinct
        database_id,
        task_id,
        person_id
    from sampled
    where excluded_at_step is null and index_date < test_from_date
)

select
    sampled.database_id,
    sampled.task_id,
    sampled.person_id,
    sampled.{{ columns | join(', sampled.') }},
    coalesce(
        sampled.excluded_at_step,
        case
            when trained_on.person_id is not null and sampled.index_date >= sampled.test_from_date
                then 8
        end
    ) as excluded_at_step
from sampled
left join trained_on
    on
        sampled.database_id = trained_on.database_id
        and sampled.task_id = trained_on.task_id
        and sampled.person_id = trained_on.person_id
