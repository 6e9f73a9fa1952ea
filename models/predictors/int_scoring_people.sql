select
    dates.*,
    false as has_outcome,
    snapshots.snapshot_id,
    snapshots.age,
    snapshots.sex
from {{ ref('int_scoring_dates') }} as dates
inner join {{ ref('snapshots') }} as snapshots
    on {{ same_snapshot('dates', 'snapshots') }}
