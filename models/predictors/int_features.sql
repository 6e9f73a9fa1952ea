{{ config(materialized='one_step_view') }}

select * from {{ ref('int_cdm_features') }}
union all
select
    'screening' as database_id,
    snapshots.snapshot_id,
    cells.feature_id,
    cells.value,
    cells.level
from {{ source('omop', 'screening_values') }} as cells
inner join {{ ref('snapshots') }} as snapshots
    on cells.person_id = snapshots.person_id and snapshots.database_id = 'screening'
