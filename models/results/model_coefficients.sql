with coefficients as (
    select
        database_id,
        task_id,
        design_id,
        predictor_id,
        predictor_name,
        predictor_kind,
        weight as coefficient
    from {{ ref('int_model_predictors') }}
    where algorithm != 'xgboost'
)

{{ with_database('coefficients') }}
