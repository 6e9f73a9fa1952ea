with codes as (
    select distinct concept_id from {{ ref('int_sweep_counts') }}
    where group_key < 0
),

names as (
    select
        concepts.concept_id,
        min(concepts.concept_name) as concept_name
    from {{ source('omop', 'concept') }} as concepts
    inner join codes
        on concepts.concept_id = codes.concept_id
    inner join {{ source('omop', 'databases') }} as databases
        on concepts.database_id = databases.database_id
    where not databases.is_held_out
    group by all
)

select
    codes.concept_id,
    coalesce(names.concept_name, concat('Concept ', codes.concept_id)) as concept_name
from codes
left join names
    on codes.concept_id = names.concept_id
