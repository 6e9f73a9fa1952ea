{# The concepts of each set in each database. As in Circe, a descendant must be valid, while a
   listed concept only has to exist, and not even that where `lenient` holds. #}
{% macro expand_concept_sets(items, keys, lenient) -%}
    with candidates as (
        select
            databases.database_id,
            items.*,
            items.concept_id as member_id,
            true as is_listed
        from {{ items }} as items
        cross join {{ source('omop', 'databases') }} as databases
        union all
        select
            ancestors.database_id,
            items.*,
            ancestors.descendant_concept_id as member_id,
            false as is_listed
        from {{ source('omop', 'concept_ancestor') }} as ancestors
        inner join {{ items }} as items
            on ancestors.ancestor_concept_id = items.concept_id
        where items.include_descendants
    )

    select
        candidates.database_id,
        {{ keys }},
        candidates.member_id as concept_id
    from {{ source('omop', 'concept') }} as concepts
    right join candidates
        on
            candidates.database_id = concepts.database_id
            and candidates.member_id = concepts.concept_id
    where
        case
            when candidates.is_listed then {{ lenient }} or concepts.concept_id is not null
            else concepts.concept_id is not null and coalesce(upper(concepts.invalid_reason), '') not in ('D', 'U', 'INVALID')
        end
    group by all
    having not bool_or(coalesce(candidates.is_excluded, false))
{%- endmacro %}
