with measured as (
    {{ unpack(ref('int_screening_evaluations'), 'at_volume') }}
),

compared as (
    select
        measured.database_id,
        measured.guideline_id,
        measured.model_id,
        measured.share_screened,
        measured.sensitivity,
        guidelines.sensitivity as guideline_sensitivity,
        guidelines.n_people_screened / nullif(measured.sensitivity * guidelines.n_outcomes, 0)
            as tests_per_case
    from measured
    inner join {{ ref('screening_performance') }} as guidelines
        on
            measured.database_id = guidelines.database_id
            and measured.guideline_id = guidelines.model_id
)

{{ with_database('compared') }}
