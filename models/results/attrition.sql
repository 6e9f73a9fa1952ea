with tasks as (
    select * from {{ ref('int_tasks') }}
),

steps as (
    select
        tasks.database_id,
        tasks.task_id,
        numbers.step,
        case numbers.step
            when 1 then 'In the target cohort'
            when 2
                then concat_ws(
                    ', ',
                    case tasks.index_at
                        when 'start' then 'Entered it alive'
                        when 'end' then 'Alive until its last day'
                        else concat('In it alive on ', tasks.index_at)
                    end,
                    'inside an observation period',
                    'from ' || cast(tasks.first_index_date as string),
                    'up to ' || cast(tasks.last_index_date as string)
                )
            when 3 then 'Age at index known, and from 0 to 120'
            when 4 then concat('Observed for ', tasks.prior_observation_days, ' days before index')
            when 5
                then coalesce(
                    case when not tasks.exclude_prior_outcome then 'Earlier outcomes are kept' end,
                    -- A saved model writes "any time" as a million days.
                    'No outcome from day -' || nullif(tasks.prior_outcome_days, 1000000)
                    || ' to the risk window',
                    'No outcome before the risk window'
                )
            when 6 then concat('At risk for ', tasks.min_days_at_risk, ' or more days')
            when 7
                then coalesce('In a random sample of up to ' || tasks.sample_size, 'No sampling')
            when 8
                then concat(
                    'Before ', tasks.test_from_date, ', or of a person with no entry before it'
                )
        end as description
    from tasks
    cross join {{ step_numbers(8) }}
    where numbers.step < 8 or (tasks.entries = 'all' and tasks.test_from_date is not null)
),

furthest as (
    select
        database_id,
        task_id,
        person_id,
        nullif(max(coalesce(excluded_at_step, 99)), 99) as excluded_at_step
    from {{ ref('task_candidates') }}
    group by all
),

entries as (
    select
        database_id,
        task_id,
        excluded_at_step,
        sum(n_entries) as n_entries,
        count(*) as n_index_dates
    from {{ ref('task_candidates') }}
    group by all
)

select
    people.*,
    cast(coalesce(
        sum(case when people.step = 1 then entries.n_entries else entries.n_index_dates end), 0
    ) as bigint) as n_entries
from ({{ people_left('steps', 'furthest', ['database_id', 'task_id']) }}) as people
left join entries
    on
        people.database_id = entries.database_id
        and people.task_id = entries.task_id
        and coalesce(people.step < entries.excluded_at_step, true)
group by all
order by 1, 2, 3
