with fits as (
    select * from {{ ref('fits') }}
    where task_id = 'diabetes_screening' and stage = 'train' and design_id = 'lasso_best'
),

path as (
    select
        database_id,
        penalty,
        entry_order,
        predictor_id as feature_id,
        term,
        {{ odds_ratios() }}
    from ({{ unpack('fits', 'path') }}) as steps
)

{{ with_database('path') }}
