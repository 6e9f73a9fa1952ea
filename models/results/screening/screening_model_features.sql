with used as (
    {{ unpack(ref('int_screening_fits'), 'inputs', 'database_id, stage') }}
),

listed as (
    select
        database_id,
        stage,
        model_id,
        feature_id,
        term,
        {{ odds_ratios() }}
    from used
)

{{ with_database('listed') }}
