-- The cohorts are built again from what was known on the index date. Reading them off `cohorts`
-- would let a later record confirm, cancel or prolong an earlier entry.
with episodes as (
    {{ cohort_episodes(
        ref('int_predictor_phenotypes'),
        '(select * from ' ~ ref('snapshots') ~ ' where needs_history)',
        needs_ends='cohorts.predictor_lookback_days is not null'
    ) }}
)

select distinct
    episodes.snapshot_id,
    episodes.cohort_id
from episodes
inner join {{ this_pass(ref('snapshots')) }} as snapshots
    on episodes.snapshot_id = snapshots.snapshot_id
inner join {{ ref('int_cohort_definitions') }} as phenotypes
    on episodes.cohort_id = phenotypes.cohort_id
where
    phenotypes.predictor_lookback_days is null
    or {{ days_between('episodes.end_date', 'snapshots.as_of_date') }}
    <= phenotypes.predictor_lookback_days
