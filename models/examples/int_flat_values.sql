{{ config(materialized='one_step_view') }}

select
    cells.database_id,
    cells.person_id,
    cells.feature_id,
    cells.value,
    cells.level
from {{ source('omop', 'flat_values') }} as cells
left join {{ ref('int_flat_ranges') }} as ranges
    on
        cells.database_id = ranges.database_id
        and cells.feature_id = ranges.feature_id
        and ranges.is_enforced
where coalesce(cells.value between ranges.min_value and ranges.max_value, true)
