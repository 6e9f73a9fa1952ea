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
    select
        target_key,
        concept_id,
        n_people
    from {{ ref('int_sweep_counts') }}
    where pair_key is null
),

in_cases as (
    select
        pairs.*,
        cases.concept_id,
        {{ smd(
            'cases.n_people', 'pairs.n_cases', 'everyone.n_people - cases.n_people', 'pairs.n_others'
        ) }} as smd
    from {{ ref('int_sweep_counts') }} as cases
    inner join pairs
        on cases.pair_key = pairs.pair_key
    inner join everyone
        on pairs.target_key = everyone.target_key and cases.concept_id = everyone.concept_id
),

-- A code that no case has passes only if its share of the others is over t^2 / (2 + t^2).
common as (
    select
        pairs.*,
        everyone.concept_id,
        everyone.n_people
    from pairs
    inner join everyone
        on pairs.target_key = everyone.target_key
    where
        everyone.n_people + 1
        > pairs.n_others * power(pairs.threshold, 2) / (2 + power(pairs.threshold, 2))
),

in_no_case as (
    select
        common.pair_key,
        common.target_key,
        common.n_cases,
        common.n_others,
        common.threshold,
        common.concept_id,
        {{ smd('0', 'common.n_cases', 'common.n_people', 'common.n_others') }} as smd
    from common
    anti join {{ ref('int_sweep_counts') }} as cases
        on common.pair_key = cases.pair_key and common.concept_id = cases.concept_id
),

smds as (
    select * from in_cases
    union all
    select * from in_no_case
)

select
    pair_key,
    concept_id,
    smd > 0 as is_positive,
    {{ is_beyond_chance('smd', 'n_cases', 'n_others') }} as is_beyond_chance
from smds
where abs(smd) > threshold
