with origin as (
    select bool_or(is_synthetic) as is_synthetic from {{ source('omop', 'databases') }}
    where not is_held_out
)

select
    learned.rank,
    learned.predictor_id,
    coalesce(cohorts.cohort_name, codes.concept_name) as predictor_name,
    split_part(learned.predictor_id, ':', 1) as predictor_kind,
    learned.gain,
    origin.is_synthetic
from {{ ref('int_learned_order') }} as learned
cross join origin
left join {{ ref('int_cohort_definitions') }} as cohorts
    on learned.predictor_id = concat('phenotype:', cohorts.cohort_id)
left join {{ ref('code_ranking') }} as codes
    on learned.predictor_id = concat('code:', codes.concept_id)
order by 1
