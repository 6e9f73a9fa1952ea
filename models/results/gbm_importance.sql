with importances as (
    select
        database_id,
        task_id,
        design_id,
        predictor_id,
        predictor_name,
        predictor_kind,
        gain_share
    from {{ ref('int_model_predictors') }}
    where gain_share is not null
)

{{ with_database('importances') }}
