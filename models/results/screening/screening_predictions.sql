with by_guidelines as (
    select
        database_id,
        model_id,
        person_id,
        case when should_screen then 1 else 0 end as risk,
        should_screen,
        coalesce(is_test, false) as is_test,
        has_inputs
    from {{ ref('screening_guideline_points') }}
    where
        is_test is not false
        or (select settings.is_applying_saved_models from {{ ref('stg_settings') }} as settings)
)

select
    database_id,
    model_id,
    person_id,
    risk,
    should_screen,
    is_test,
    true as has_inputs,
    is_synthetic
from {{ ref('int_screening_risks') }}
union all
{{ with_database('by_guidelines') }}
