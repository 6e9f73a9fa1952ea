with fits as (
    select * from {{ ref('fits') }}
    where task_id = 'diabetes_screening'
),

listed as (
    select
        database_id,
        stage,
        design_id as model_id,
        predictor_id as feature_id,
        term,
        {{ odds_ratios() }}
    from ({{ unpack('fits', 'terms', 'database_id, stage, design_id') }}) as terms
    where is_used
)

{{ with_database('listed') }}
