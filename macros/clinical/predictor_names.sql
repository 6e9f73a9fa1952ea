{# `predictors`, which has database_id and predictor_id, with each one's kind and name. #}
{% macro with_predictor_names(predictors) -%}
    with parsed as (
        select
            *,
            split_part(predictor_id, ':', 1) as predictor_kind,
            try_cast(split_part(predictor_id, ':', 2) as bigint) as source_id
        from {{ predictors }}
    ),

    concepts as (
        select database_id, concept_id, min(concept_name) as concept_name
        from {{ source('omop', 'concept') }}
        where concept_id in (select source_id from parsed)
        group by all
    ),

    anywhere as (
        select concept_id, min(concept_name) as concept_name from concepts
        group by all
    )

    select
        parsed.*,
        case
            when parsed.predictor_id = 'intercept' then 'Intercept'
            when parsed.predictor_id = 'points' then 'Each point of the score'
            when parsed.predictor_id = 'age' then 'Age in years'
            when parsed.predictor_id = 'sex:female' then 'Female'
            when parsed.predictor_id = 'sex:unknown' then 'Sex unknown or other'
            when parsed.predictor_kind = 'age' then concat('Age ', parsed.source_id, ' to ', parsed.source_id + 4)
            when parsed.predictor_kind = 'phenotype' then cohorts.cohort_name
            else coalesce(concepts.concept_name, anywhere.concept_name, concat('Concept ', parsed.source_id))
        end as predictor_name
    from parsed
    left join {{ ref('int_cohort_definitions') }} as cohorts
        on parsed.source_id = cohorts.cohort_id
    left join concepts
        on parsed.database_id = concepts.database_id and parsed.source_id = concepts.concept_id
    left join anywhere
        on parsed.source_id = anywhere.concept_id
{%- endmacro %}
