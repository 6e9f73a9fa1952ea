with fits as (
    select * from {{ ref('fits') }}
    where task_id = 'diabetes_screening'
),

used as (
    {{ unpack('fits', 'terms', 'database_id, stage, design_id') }}
),

listed as (
    select
        database_id,
        stage,
        design_id as model_id,
        predictor_id as feature_id,
        term,
        {{ odds_ratios() }}
    from used
    where is_used
)

{{ with_database('listed') }}
