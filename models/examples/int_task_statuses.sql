with counts as (
    select
        database_id,
        task_id,
        count_if(excluded_at_step is null) as n_people,
        count_if(excluded_at_step is null and outcome_date is not null) as n_outcomes
    from {{ ref('task_candidates') }}
    group by all
)

select
    tasks.database_id,
    tasks.task_id,
    case
        when tasks.absent_cohort_id is not null
            then concat('cohort ', tasks.absent_cohort_id, ' is not in this database')
        when counts.n_people is null then 'no one in the target cohort'
        when counts.n_people = 0 then 'no one left after exclusions'
        else {{ size_status('counts.n_outcomes', 'counts.n_people - counts.n_outcomes') }}
    end as status
from {{ ref('int_tasks') }} as tasks
left join counts
    on tasks.database_id = counts.database_id and tasks.task_id = counts.task_id
cross join {{ ref('stg_settings') }} as settings
