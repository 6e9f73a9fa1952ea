-- The rows of `code_smds` that pass the threshold, found without forming all the others.
with pairs as (
    select
        pairs.pair_key,
        pairs.target_key,
        pairs.n_cases,
        pairs.n_people - pairs.n_cases as n_others,
        settings.sweep_smd_threshold as threshold
    from {{ ref('sweep_pairs') }} as pairs
    cross join {{ ref('stg_settings') }} as settings
    where pairs.status = 'ok'
),

everyone as (
    select * from {{ ref('int_sweep_counts') }}
    where pair_key is null
),

candidates as (
    select
        pairs.*,
        cases.concept_id,
        cases.n_people as n_cases_with,
        everyone.n_people as n_with
    from {{ ref('int_sweep_counts') }} as cases
    inner join pairs
        on cases.pair_key = pairs.pair_key
    inner join everyone
        on pairs.target_key = everyone.target_key and cases.concept_id = everyone.concept_id
    union all
    select
        pairs.*,
        everyone.concept_id,
        0 as n_cases_with,
        everyone.n_people as n_with
    from pairs
    inner join everyone
        on pairs.target_key = everyone.target_key
    anti join {{ ref('int_sweep_counts') }} as cases
        on pairs.pair_key = cases.pair_key and everyone.concept_id = cases.concept_id
    -- A code that no case has passes only if its share of the others is over t^2 / (2 + t^2).
    where
        everyone.n_people + 1
        > pairs.n_others * power(pairs.threshold, 2) / (2 + power(pairs.threshold, 2))
),

smds as (
    select
        *,
        {{ smd('n_cases_with', 'n_cases', 'n_with - n_cases_with', 'n_others') }} as smd
    from candidates
)

select
    pair_key,
    concept_id,
    smd > 0 as is_positive,
    {{ is_beyond_chance('smd', 'n_cases', 'n_others') }} as is_beyond_chance
from smds
where abs(smd) > threshold
