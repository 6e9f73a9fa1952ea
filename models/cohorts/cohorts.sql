with task_cohorts as (
    {{ task_cohort_ids() }}
),

scope as (
    select cohort_id from {{ ref('int_cohort_definitions') }}
    except
    select cohort_id from task_cohorts
)

select * from {{ ref('int_task_cohorts') }}
union all
{{ full_history_cohorts('scope') }}
