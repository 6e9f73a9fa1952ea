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
            when 2 then 'Entered it alive, inside an observation period'
            when 3 then 'Age at index known, and from 0 to 120'
            when 4 then concat('Observed for ', tasks.prior_observation_days, ' days before index')
            when 5
                then coalesce(
                    -- A saved model writes "any time" as a million days.
                    'No outcome from day -' || nullif(tasks.prior_outcome_days, 1000000)
                    || ' to the risk window',
                    'No outcome before the risk window'
                )
            when 6 then concat('At risk for ', tasks.min_days_at_risk, ' or more days')
            when 7
                then coalesce('In a random sample of up to ' || tasks.sample_size, 'No sampling')
        end as description
    from tasks
    cross join {{ step_numbers(7) }}
)

{{ people_left('steps', ref('task_candidates'), ['database_id', 'task_id']) }}
