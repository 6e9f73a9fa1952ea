-- A view, since a full sweep has billions of rows. Filter it on a code or on a pair.
{{ config(materialized='one_step_view') }}

with counts as (
    select
        pairs.database_id,
        pairs.target_id,
        pairs.target_name,
        pairs.outcome_id,
        pairs.outcome_name,
        everyone.concept_id,
        pairs.n_cases,
        coalesce(cases.n_people, 0) as n_cases_with_code,
        pairs.n_people - pairs.n_cases as n_people_other,
        everyone.n_people - coalesce(cases.n_people, 0) as n_people_other_with_code,
        pairs.is_synthetic
    from {{ ref('sweep_pairs') }} as pairs
    inner join {{ ref('int_sweep_counts') }} as everyone
        on pairs.target_key = everyone.target_key and everyone.pair_key is null
    left join {{ ref('int_sweep_counts') }} as cases
        on pairs.pair_key = cases.pair_key and everyone.concept_id = cases.concept_id
    where pairs.status = 'ok'
)

select
    counts.*,
    {{ smd('n_cases_with_code', 'n_cases', 'n_people_other_with_code', 'n_people_other') }} as smd,
    names.concept_name
from counts
inner join {{ ref('code_ranking') }} as names
    on counts.concept_id = names.concept_id
