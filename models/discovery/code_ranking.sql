with codes as (
    select
        concept_id,
        max(n_people) as n_people
    from {{ ref('int_sweep_counts') }}
    where pair_key is null
    group by all
),

names as (
    select
        concepts.concept_id,
        min(concepts.concept_name) as concept_name
    from {{ source('omop', 'concept') }} as concepts
    semi join codes
        on concepts.concept_id = codes.concept_id
    semi join {{ source('omop', 'databases') }} as databases
        on concepts.database_id = databases.database_id and not databases.is_held_out
    group by all
),

tallies as (
    select
        signals.concept_id,
        count_if(signals.is_positive) as n_smd_significant,
        count_if(signals.is_beyond_chance) as n_smd_beyond_chance,
        count_if(not signals.is_positive) as n_smd_negative,
        count(distinct if(signals.is_positive, pairs.database_id, null)) as n_distinct_databases,
        count(distinct if(signals.is_positive, pairs.target_id, null)) as n_distinct_targets,
        count(distinct if(signals.is_positive, pairs.outcome_id, null)) as n_distinct_outcomes
    from {{ ref('int_sweep_signals') }} as signals
    inner join {{ ref('sweep_pairs') }} as pairs
        on signals.pair_key = pairs.pair_key
    group by all
),

swept as (
    select
        count(*) as n_combinations,
        bool_or(is_synthetic) as is_synthetic
    from {{ ref('sweep_pairs') }}
    where status = 'ok'
)

select
    cast(row_number() over (
        order by coalesce(tallies.n_smd_significant, 0) desc, codes.concept_id asc
    ) as bigint) as rank,
    codes.concept_id,
    coalesce(names.concept_name, concat('Concept ', codes.concept_id)) as concept_name,
    {% for tally in [
        'smd_significant', 'smd_beyond_chance', 'smd_negative',
        'distinct_databases', 'distinct_targets', 'distinct_outcomes'
    ] %}
        cast(coalesce(tallies.n_{{ tally }}, 0) as bigint) as n_{{ tally }},
    {% endfor %}
    codes.n_people < settings.min_cell_count as is_rare,
    swept.*
from codes
cross join swept
cross join {{ ref('stg_settings') }} as settings
left join names
    on codes.concept_id = names.concept_id
left join tallies
    on codes.concept_id = tallies.concept_id
order by 1
