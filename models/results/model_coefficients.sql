with coefficients as (
    select
        database_id,
        task_id,
        design_id,
        predictor_id,
        predictor_name,
        predictor_kind,
        coefficient
    from {{ ref('int_model_predictors') }}
    where coefficient is not null
)

{{ with_database('coefficients') }}
