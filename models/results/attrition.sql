with tasks as (
    select * from {{ ref('int_tasks') }}
),

numbers as (
    select listed.step from (values (1), (2), (3), (4), (5), (6), (7)) as listed (step)
),

steps as (
    select
        tasks.database_id,
        tasks.task_id,
        numbers.step,
        case numbers.step
            when 1 then 'In the target cohort'
            when 2 then 'Entered it inside an observation period'
            when 3 then 'Age at index known, and from 0 to 120'
            when 4 then concat('Observed for ', tasks.prior_observation_days, ' days before index')
            when 5
                then coalesce(
                    'No outcome from day -' || tasks.prior_outcome_days || ' to the risk window',
                    'No outcome before the risk window'
                )
            when 6 then concat('At risk for ', tasks.min_days_at_risk, ' or more days')
            when 7
                then coalesce('In a random sample of up to ' || tasks.sample_size, 'No sampling')
        end as description
    from tasks
    cross join numbers
),

fates as (
    select
        database_id,
        task_id,
        excluded_at_step,
        count(*) as n_people
    from {{ ref('task_candidates') }}
    group by all
),

remaining as (
    select
        steps.database_id,
        steps.task_id,
        steps.step,
        steps.description,
        cast(coalesce(sum(fates.n_people), 0) as bigint) as n_people
    from steps
    left join fates
        on
            steps.database_id = fates.database_id
            and steps.task_id = fates.task_id
            and coalesce(steps.step < fates.excluded_at_step, true)
    group by all
)

{{ with_database('remaining') }}
order by 1, 2, 3
