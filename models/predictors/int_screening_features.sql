with features as (
    select
        databases.database_id,
        features.feature_id,
        features.feature_name,
        case
            when lower(features.statistic) in ('level', 'sex') then 'category'
            when lower(features.statistic) = 'any' then 'flag'
            else 'number'
        end as kind
    from {{ definitions('screening_features') }} as features
    cross join {{ source('omop', 'databases') }} as databases
    union all
    select
        'screening' as database_id,
        listed.feature_id,
        null as feature_name,
        listed.kind
    from {{ source('omop', 'screening_columns') }} as listed
    anti join {{ ref('screening_label_columns') }} as label_columns
        on {{ matches_pattern('listed.feature_id', 'label_columns.pattern') }}
    where listed.left_out_because is null
),

levels as (
    select
        database_id,
        feature_id,
        {{ sorted_list('level') }} as levels
    from (
        select distinct
            database_id,
            feature_id,
            level
        from {{ ref('int_screening_values') }}
        where level is not null
    ) as seen
    group by all
)

select
    features.database_id,
    features.feature_id,
    coalesce(features.feature_name, features.feature_id) as feature_name,
    features.kind,
    levels.levels,
    coalesce(costs.cost, 1) as cost
from features
left join levels
    on features.database_id = levels.database_id and features.feature_id = levels.feature_id
left join {{ ref('screening_costs') }} as costs
    on lower(features.feature_id) = lower(costs.feature_id)
