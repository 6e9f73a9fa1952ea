with counts as (
    select
        database_id,
        task_id,
        count(case when has_outcome then 1 end) as n_cases,
        count(case when not has_outcome then 1 end) as n_others,
        count(*) > count(has_outcome) as has_unlabelled
    from {{ ref('labels') }}
    group by all
),

targets as (
    select distinct
        database_id,
        task_id
    from {{ ref('task_candidates') }}
),

tasks as (
    select
        tasks.database_id,
        tasks.task_id,
        'study' as part,
        case
            when tasks.absent_cohort_id is not null
                then concat('cohort ', tasks.absent_cohort_id, ' is not in this database')
            when targets.task_id is null then 'no one in the target cohort'
            else 'no one left after exclusions'
        end as why_empty
    from {{ ref('int_tasks') }} as tasks
    left join targets
        on tasks.database_id = targets.database_id and tasks.task_id = targets.task_id
    union all
    select
        database_id,
        'diabetes_screening' as task_id,
        'screening' as part,
        'no one has a label' as why_empty
    from {{ source('omop', 'inputs') }}
    where {{ runs('screening') }}
)

select
    tasks.database_id,
    tasks.task_id,
    tasks.part,
    -- A status reaches logs and shared tables, so it gives no count.
    case
        when tasks.why_empty like 'cohort %' or coalesce(counts.n_cases + counts.n_others, 0) = 0
            then tasks.why_empty
        when counts.n_cases < settings.min_outcomes
            then concat('too few outcomes (under ', settings.min_outcomes, ')')
        when counts.n_others < settings.min_outcomes
            then concat('too few people without the outcome (under ', settings.min_outcomes, ')')
        else 'ok'
    end as status,
    coalesce(counts.has_unlabelled, false) as has_unlabelled,
    inputs.is_held_out,
    inputs.is_synthetic
from tasks
inner join {{ source('omop', 'inputs') }} as inputs
    on tasks.database_id = inputs.database_id
left join counts
    on tasks.database_id = counts.database_id and tasks.task_id = counts.task_id
cross join {{ ref('stg_settings') }} as settings
