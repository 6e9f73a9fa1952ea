with members as (
    select * from {{ definitions('screening_concept_sets') }}
),

concepts as (
    select * from {{ source('omop', 'concept') }}
),

items as (
    select
        members.*,
        concept_id as listed_id
    from members
    where concept_id is not null
    union
    select
        members.*,
        concepts.concept_id as listed_id
    from concepts
    inner join members
        on
            concepts.concept_code = members.concept_code
            and concepts.vocabulary_id = members.vocabulary_id
    union
    select
        members.*,
        concepts.concept_id as listed_id
    from concepts
    inner join members
        on lower(concepts.concept_name) like members.ingredient_name
    where concepts.concept_class_id = 'Ingredient' and members.ingredient_name is not null
),

listed as (
    select
        concept_set_id,
        level,
        coalesce(as_family_history, false) as as_family_history,
        listed_id as concept_id,
        true as include_descendants,
        is_excluded
    from items
)

select * from (
    {{ expand_concept_sets('listed', 'concept_set_id, level, as_family_history', lenient='true') }}
) as expanded
