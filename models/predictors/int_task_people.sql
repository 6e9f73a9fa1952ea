select
    labels.database_id,
    labels.task_id,
    labels.person_id,
    labels.has_outcome,
    labels.is_test,
    labels.fold,
    labels.draw,
    snapshots.snapshot_id,
    snapshots.age,
    snapshots.sex
from {{ ref('labels') }} as labels
inner join {{ ref('snapshots') }} as snapshots
    on {{ same_snapshot('labels', 'snapshots') }}
