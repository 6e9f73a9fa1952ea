with scope as (
    {{ task_cohort_ids() }}
)

{{ full_history_cohorts('scope') }}
