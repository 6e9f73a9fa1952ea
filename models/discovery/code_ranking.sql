with tallies as (
    select
        signals.concept_id,
        count_if(signals.is_positive) as n_smd_significant,
        count_if(signals.is_beyond_chance) as n_smd_beyond_chance,
        count_if(not signals.is_positive) as n_smd_negative,
        count(distinct case when signals.is_positive then pairs.database_id end)
            as n_distinct_databases,
        count(distinct case when signals.is_positive then pairs.target_id end)
            as n_distinct_targets,
        count(distinct case when signals.is_positive then pairs.outcome_id end)
            as n_distinct_outcomes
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
    codes.concept_name,
    {% for tally in [
        'smd_significant', 'smd_beyond_chance', 'smd_negative',
        'distinct_databases', 'distinct_targets', 'distinct_outcomes'
    ] %}
        cast(coalesce(tallies.n_{{ tally }}, 0) as bigint) as n_{{ tally }},
    {% endfor %}
    codes.is_rare,
    swept.*
from {{ ref('int_sweep_codes') }} as codes
cross join swept
left join tallies
    on codes.concept_id = tallies.concept_id
order by 1
