{# Not CTEs, since Spark fails to plan a CTE that is matched against itself. #}
{% set components, criteria = definitions('score_components'), definitions('score_criteria') %}

with component_problems as (
    select
        concat_ws('', 'score_components.csv, ', score_id, ' ', component_id) as place,
        case
            when points is null then 'points is blank'
            when score_id != lower(score_id) or contains(score_id, ' ')
                then 'write score_id in lower case, without spaces'
            when count(*) over (partition by score_id, component_id) > 1 then 'the id is repeated'
            when sum(if(superseded_by is null, 1, 2)) over (partition by score_id) > 62
                then 'a score can have at most 62 components, counting twice those superseded'
            when {{ lacks(criteria, 'own.score_id', 'own.component_id') }}
                then 'score_criteria.csv has no row for it'
            when
                superseded_by is not null
                and {{ lacks(components, 'own.score_id', component_id='own.superseded_by') }}
                then 'superseded_by is not a component of the score'
        end as fault
    from {{ components }} as own
),

rule_problems as (
    select
        concat_ws(
            '', 'screening_guideline_rules.csv, ', rules.model_id, ' ', rules.item_id
        ) as place,
        case
            when guidelines.cutoff is null then 'screening_guidelines.csv lacks its cutoff'
            when count(*) over (partition by rules.model_id) > 62
                then 'a guideline can have at most 62 rows'
            when rules.points is null or rules.feature_id is null
                then 'points and feature_id are required'
        end as fault
    from {{ ref('screening_guideline_rules') }} as rules
    left join {{ ref('screening_guidelines') }} as guidelines
        on rules.model_id = guidelines.model_id
),

criterion_problems as (
    select
        concat_ws('', 'score_criteria.csv, ', score_id, ' ', component_id) as place,
        case
            when {{ lacks(components, 'own.score_id', 'own.component_id') }}
                then 'score_components.csv lacks the component'
            when coalesce(lower(domain), '') not in ('person', {{ event_domains() }})
                then 'the domain is not known'
            when
                lower(domain) != 'person'
                and {{ lacks(definitions('score_concept_sets'), 'own.concept_set_id') }}
                then 'score_concept_sets.csv lacks its concept set'
            when lookback_days < 0 then 'lookback_days cannot be negative'
        end as fault
    from {{ criteria }} as own
)

{{ list_problems(['component_problems', 'criterion_problems', 'rule_problems']) }}
