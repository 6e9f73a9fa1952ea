with snapshots as (
    select * from {{ this_pass(ref('snapshots')) }}
    where needs_history
)

select distinct
    snapshots.snapshot_id,
    events.concept_id
from {{ ref('stg_omop__events') }} as events
inner join snapshots
    on events.database_id = snapshots.database_id and events.person_id = snapshots.person_id
where
    events.domain in ('condition', 'drug')
    and events.concept_id != 0
    and events.start_date <= snapshots.as_of_date
