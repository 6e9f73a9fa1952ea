with task_cohorts as (
    {{ task_cohort_ids() }}
),

scope as (
    select cohort_id from {{ ref('sweep_outcomes') }}
    except
    select cohort_id from task_cohorts
)

{{ full_history_cohorts('scope') }}
