with fits as (
    select * from {{ ref('fits') }}
    where task_id = 'diabetes_screening' and stage = 'train' and design_id = 'lasso_best'
),

steps as (
    {{ unpack('fits', 'path') }}
),

path as (
    select
        database_id,
        penalty,
        entry_order,
        predictor_id as feature_id,
        term,
        {{ odds_ratios() }}
    from steps
)

{{ with_database('path') }}
