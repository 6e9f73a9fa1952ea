with scope as (
    {{ screening_cohort_ids() }}
)

{{ full_history_cohorts('scope') }}
