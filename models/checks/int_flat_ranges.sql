with ranges as (
    select
        lower(features.feature_id) as feature_id,
        coalesce(features.feature_name, features.feature_id) as feature_name,
        quantities.min_value,
        quantities.max_value
    from {{ definitions('screening_features') }} as features
    inner join {{ definitions('screening_quantities') }} as quantities
        on features.concept_set_id = quantities.concept_set_id
    where lower(features.statistic) in ('mean', 'max') and lower(features.feature_id) != 'age'
    union all
    select
        'age' as feature_id,
        'Age (years)' as feature_name,
        0e0 as min_value,
        120e0 as max_value
),

counts as (
    select
        cells.database_id,
        ranges.feature_id,
        ranges.feature_name,
        ranges.min_value,
        ranges.max_value,
        count(*) as n_known,
        count(case when cells.value < ranges.min_value or cells.value > ranges.max_value then 1 end)
            as n_impossible
    from {{ source('omop', 'flat_values') }} as cells
    inner join ranges
        on cells.feature_id = ranges.feature_id
    where cells.value is not null
    group by all
)

select
    *,
    concat(feature_name, ', from ', min_value, ' to ', max_value) as expected,
    -- Only screening gives a column's name a meaning and a unit.
    database_id = 'screening' as is_enforced
from counts
