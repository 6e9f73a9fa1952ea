-- depends_on: {{ ref('int_cohort_problems') }}

with definitions as (
    select
        *,
        nullif(lower(entry_limit), 'all') as first_limit,
        nullif(lower(qualified_limit), 'all') as second_limit,
        nullif(lower(final_limit), 'all') as third_limit
    from {{ ref('stg_cohort_definitions') }}
),

entry_rules as (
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
    -- Once a limit leaves one entry, later ones change nothing; with no rules, any can come first.
    case
        when entry_rules.anchor_key is null
            then coalesce(
                definitions.first_limit, definitions.second_limit, definitions.third_limit, 'all'
            )
        else coalesce(definitions.first_limit, 'all')
    end as entry_limit,
    coalesce(case when definitions.first_limit is null then definitions.second_limit end, 'all')
        as qualified_limit,
    coalesce(
        case
            when coalesce(definitions.first_limit, definitions.second_limit) is null
                then definitions.third_limit
        end,
        'all'
    ) as final_limit,
    coalesce(definitions.first_limit, definitions.second_limit, definitions.third_limit)
    is not null as is_single,
    coalesce(lower(definitions.exit_at), 'observation_end') as exit_at,
    coalesce(definitions.exit_offset_days, 0) as exit_offset_days,
    coalesce(definitions.era_gap_days, 0) as era_gap_days,
    coalesce(definitions.collapse_gap_days, 0) as collapse_gap_days,
    coalesce(definitions.predictor_lookback_days, settings.phenotype_lookback_days)
        as predictor_lookback_days
from definitions
cross join {{ ref('stg_settings') }} as settings
left join entry_rules
    on definitions.cohort_id = entry_rules.cohort_id
