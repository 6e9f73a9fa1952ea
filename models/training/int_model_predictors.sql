with fits as (
    select * from {{ ref('fits') }}
    where status = 'ok'
),

listed as (
    {{ unpack('fits', 'predictors', 'database_id, task_id, design_id, algorithm') }}
),

terms as (
    select
        database_id,
        task_id,
        design_id,
        algorithm,
        predictor_id,
        coalesce(coefficient, gain_share) as weight
    from listed
    union all
    select
        database_id,
        task_id,
        design_id,
        algorithm,
        'intercept' as predictor_id,
        intercept as weight
    from fits
    where intercept is not null
    union all
    -- A phenotype that a model left out is listed with 0.
    select
        fits.database_id,
        fits.task_id,
        fits.design_id,
        fits.algorithm,
        concat('phenotype:', phenotypes.cohort_id) as predictor_id,
        0 as weight
    from fits
    cross join {{ ref('int_predictor_phenotypes') }} as phenotypes
    where fits.predictor_kind = 'phenotypes' and phenotypes.is_chosen
),

weights as (
    select
        database_id,
        task_id,
        design_id,
        algorithm,
        predictor_id,
        split_part(predictor_id, ':', 1) as predictor_kind,
        try_cast(split_part(predictor_id, ':', 2) as bigint) as source_id,
        sum(weight) as weight
    from terms
    group by all
),

concepts as (
    select
        concepts.database_id,
        concepts.concept_id,
        min(concepts.concept_name) as concept_name
    from {{ source('omop', 'concept') }} as concepts
    where concepts.concept_id in (select weights.source_id from weights)
    group by all
)

select
    weights.database_id,
    weights.task_id,
    weights.design_id,
    weights.algorithm,
    weights.predictor_id,
    weights.predictor_kind,
    weights.weight,
    case
        when weights.predictor_id = 'intercept' then 'Intercept'
        when weights.predictor_id = 'points' then 'Each point of the score'
        when weights.predictor_id = 'age' then 'Age in years'
        when weights.predictor_id = 'sex:female' then 'Female'
        when weights.predictor_id = 'sex:unknown' then 'Sex unknown or other'
        when weights.predictor_kind = 'age'
            then concat('Age ', weights.source_id, ' to ', weights.source_id + 4)
        when weights.predictor_kind = 'phenotype' then cohorts.cohort_name
        else coalesce(concepts.concept_name, concat('Concept ', weights.source_id))
    end as predictor_name
from weights
left join {{ ref('int_cohort_definitions') }} as cohorts
    on weights.source_id = cohorts.cohort_id
left join concepts
    on weights.database_id = concepts.database_id and weights.source_id = concepts.concept_id
