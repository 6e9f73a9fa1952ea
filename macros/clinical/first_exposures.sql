{# Each person's first exposure ever to each target ingredient or a descendant of it. #}
{% macro first_exposures(targets) -%}
    with drugs as (
        select database_id, target_id, target_id as concept_id from {{ targets }}
        union
        select targets.database_id, targets.target_id, ancestors.descendant_concept_id
        from {{ targets }} as targets
        inner join {{ source('omop', 'concept_ancestor') }} as ancestors
            on
                targets.database_id = ancestors.database_id
                and targets.target_id = ancestors.ancestor_concept_id
    )

    select events.database_id, drugs.target_id, events.person_id, min(events.start_date) as index_date
    from {{ ref('stg_omop__events') }} as events
    inner join drugs
        on events.concept_id = drugs.concept_id and events.database_id = drugs.database_id
    where events.domain = 'drug'
    group by all
{%- endmacro %}
