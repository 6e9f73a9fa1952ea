-- Ids mostly run in sequence, so each block of 32 is one row, with a bit for each id seen.
with blocks as (
    select
        database_id,
        domain,
        count(*) - bit_count(bit_or({{ bit_at('record_id & 31') }})) as n_repeats
    from {{ ref('stg_omop__events') }}
    where record_id is not null
    group by database_id, domain, record_id - (record_id & 31)
)

select
    database_id,
    domain,
    cast(sum(n_repeats) as bigint) as n_rows
from blocks
where n_repeats > 0
group by all
