{{ config(post_hook='{{ stop_on_problems() }}') }}

with components as (
    select * from {{ definitions('score_components') }}
),

criteria as (
    select * from {{ definitions('score_criteria') }}
),

component_ids as (
    select distinct
        score_id,
        component_id
    from components
),

criterion_ids as (
    select distinct
        score_id,
        component_id
    from criteria
),

set_ids as (
    select distinct concept_set_id from {{ definitions('score_concept_sets') }}
),

component_problems as (
    select
        concat_ws('', 'score_components.csv, ', components.score_id, ' ', components.component_id)
            as place,
        case
            when components.points is null then 'points is blank'
            when
                components.score_id != lower(components.score_id)
                or contains(components.score_id, ' ')
                then 'write score_id in lower case, without spaces'
            when count(*) over (partition by components.score_id, components.component_id) > 1
                then 'the id is repeated'
            when
                count(*) over (partition by components.score_id)
                + count(components.superseded_by) over (partition by components.score_id) > 62
                then 'a score can have at most 62 components, counting twice those superseded'
            when criterion_ids.score_id is null then 'score_criteria.csv has no row for it'
            when components.superseded_by is not null and severe.score_id is null
                then 'superseded_by is not a component of the score'
        end as fault
    from components
    left join criterion_ids
        on
            components.score_id = criterion_ids.score_id
            and components.component_id = criterion_ids.component_id
    left join component_ids as severe
        on components.score_id = severe.score_id and components.superseded_by = severe.component_id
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
        concat_ws(
            '', 'score_criteria.csv, ', criteria.score_id, ' ', criteria.component_id
        ) as place,
        case
            when component_ids.score_id is null then 'score_components.csv lacks the component'
            when coalesce(lower(criteria.domain), '') not in ('person', {{ event_domains() }})
                then 'the domain is not known'
            when lower(criteria.domain) != 'person' and set_ids.concept_set_id is null
                then 'score_concept_sets.csv lacks its concept set'
            when criteria.lookback_days < 0 then 'lookback_days cannot be negative'
        end as fault
    from criteria
    left join component_ids
        on
            criteria.score_id = component_ids.score_id
            and criteria.component_id = component_ids.component_id
    left join set_ids
        on criteria.concept_set_id = set_ids.concept_set_id
)

{{ list_problems(['component_problems', 'criterion_problems', 'rule_problems']) }}
