-- depends_on: {{ ref('int_cohort_problems') }}

with entry_rules as (
    select
        cohort_id,
        min(anchor_key) as anchor_key
    from {{ ref('int_cohort_rules') }}
    where step in ('qualify', 'include')
    group by all
)

select
    definitions.cohort_id,
    entry_rules.anchor_key,
    coalesce(definitions.cohort_name, concat('Cohort ', definitions.cohort_id)) as cohort_name,
    entry_rules.anchor_key is not null as has_rules,
    coalesce(definitions.prior_observation_days, 0) as prior_observation_days,
    coalesce(definitions.post_observation_days, 0) as post_observation_days,
    coalesce(lower(definitions.entry_limit), 'all') as entry_limit,
    coalesce(lower(definitions.qualified_limit), 'all') as qualified_limit,
    coalesce(lower(definitions.final_limit), 'all') as final_limit,
    coalesce(lower(definitions.exit_at), 'observation_end') as exit_at,
    coalesce(definitions.exit_offset_days, 0) as exit_offset_days,
    coalesce(definitions.era_gap_days, 0) as era_gap_days,
    coalesce(definitions.collapse_gap_days, 0) as collapse_gap_days
from {{ ref('stg_cohort_definitions') }} as definitions
left join entry_rules
    on definitions.cohort_id = entry_rules.cohort_id
