with steps as (
    {{ unpack(ref('int_screening_fits'), 'lasso_path', 'database_id, stage') }}
),

path as (
    select
        database_id,
        penalty,
        entry_order,
        feature_id,
        term,
        {{ odds_ratios() }}
    from steps
    where stage = 'train'
)

{{ with_database('path') }}
