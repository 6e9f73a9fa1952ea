with by_guidelines as (
    select
        database_id,
        model_id,
        person_id,
        person_source_value,
        case when should_screen then 1 else 0 end as risk,
        cast(null as string) as risk_is_of,
        should_screen,
        coalesce(is_test, false) as is_test,
        has_inputs,
        cast(null as boolean) as is_outside_fitted_ages
    from {{ ref('screening_guideline_points') }}
    where
        is_test is not false
        or (select settings.is_applying_saved_models from {{ ref('stg_settings') }} as settings)
)

select
    predictions.database_id,
    predictions.design_id as model_id,
    predictions.person_id,
    predictions.person_source_value,
    predictions.risk,
    case
        when predictions.development_database_id = 'screening' then 'diabetes'
        else 'diabetes being found'
    end as risk_is_of,
    predictions.should_screen,
    predictions.sample = 'test' as is_test,
    true as has_inputs,
    predictions.is_outside_fitted_ages,
    predictions.is_synthetic
from {{ ref('predictions') }} as predictions
-- A patient gets one risk from each kind of model, so several saved files can only be validated.
semi join {{ ref('int_models') }} as models
    on
        predictions.task_id = models.task_id
        and predictions.design_id = models.design_id
        and models.is_sole
where predictions.task_id = 'diabetes_screening'
union all
{{ with_database('by_guidelines') }}
