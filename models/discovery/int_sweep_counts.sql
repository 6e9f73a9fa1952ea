-- Codes are counted once for each target and once for each pair's cases. The other people's counts
-- follow by subtraction, so they are never joined to the outcomes.
with pairs as (
    select * from {{ ref('sweep_pairs') }}
    where status = 'ok'
),

entries as (
    select * from {{ this_pass(ref('int_sweep_entries')) }}
    where target_key in (select pairs.target_key from pairs)
),

memberships as (
    select
        target_key,
        person_id,
        cast(null as integer) as pair_key
    from entries
    union all
    select
        cases.target_key,
        cases.person_id,
        pairs.pair_key
    from {{ this_pass(ref('int_sweep_cases')) }} as cases
    inner join pairs
        on cases.target_key = pairs.target_key and cases.outcome_id = pairs.outcome_id
),

features as (
    select distinct
        entries.target_key,
        entries.person_id,
        events.concept_id
    from {{ ref('stg_omop__events') }} as events
    inner join entries
        on
            events.person_id = entries.person_id
            and events.database_id = entries.database_id
            and events.start_date between entries.index_date - 365 and entries.index_date
    where events.domain in ('condition', 'drug') and events.concept_id != 0
)

select
    memberships.target_key,
    memberships.pair_key,
    features.concept_id,
    cast(count(*) as integer) as n_people
from features
inner join memberships
    on features.person_id = memberships.person_id and features.target_key = memberships.target_key
group by all
