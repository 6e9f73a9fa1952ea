select
    cells.database_id,
    snapshots.snapshot_id,
    cells.feature_id,
    cells.value,
    cells.level
from {{ ref('int_flat_values') }} as cells
inner join {{ ref('snapshots') }} as snapshots
    on cells.database_id = snapshots.database_id and cells.person_id = snapshots.person_id
