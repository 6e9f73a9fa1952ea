{# The concepts of each set in each database. A member is named by its id, its code or an ingredient's
   name, and `descends` is what a blank `include_descendants` means. As in Circe, a descendant must be
   valid, while a listed concept only has to exist, and not even that where `lenient` holds. #}
{% macro expand_concept_sets(members, keys, lenient, descends='false') -%}
    with items as (
        {%- for match in [
            none,
            'concepts.concept_code = members.concept_code and concepts.vocabulary_id = members.vocabulary_id',
            'lower(concepts.concept_name) like members.ingredient_name'
        ] %}
            select
                {{ keys }},
                {{ 'concepts' if match else 'members' }}.concept_id,
                coalesce(members.include_descendants, {{ descends }}) as include_descendants,
                members.is_excluded,
                {{ lenient }} as is_lenient
            {%- if match %}
                from {{ source('omop', 'concept') }} as concepts
                inner join (
                    select * from {{ members }}
                    where {{ 'ingredient_name' if loop.last else 'concept_code' }} is not null
                ) as members
                    on {{ match }}
                {{ "where concepts.concept_class_id = 'Ingredient'" if loop.last else 'union' }}
            {%- else %}
                from {{ members }} as members
                where members.concept_id is not null
                union
            {%- endif %}
        {%- endfor %}
    ),

    candidates as (
        select
            databases.database_id,
            items.*,
            items.concept_id as member_id,
            true as is_listed
        from items
        cross join {{ source('omop', 'databases') }} as databases
        union all
        select
            ancestors.database_id,
            items.*,
            ancestors.descendant_concept_id as member_id,
            false as is_listed
        from {{ source('omop', 'concept_ancestor') }} as ancestors
        inner join items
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
            when candidates.is_listed then candidates.is_lenient or concepts.concept_id is not null
            else concepts.concept_id is not null and coalesce(upper(concepts.invalid_reason), '') not in ('D', 'U', 'INVALID')
        end
    group by all
    having not bool_or(coalesce(candidates.is_excluded, false))
{%- endmacro %}
