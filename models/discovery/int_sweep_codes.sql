with codes as (
    select
        concept_id,
        max(n_people) as n_people
    from {{ ref('int_sweep_counts') }}
    where pair_key is null
    group by all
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
    coalesce(names.concept_name, concat('Concept ', codes.concept_id)) as concept_name,
    codes.n_people < settings.min_cell_count as is_rare
from codes
cross join {{ ref('stg_settings') }} as settings
left join names
    on codes.concept_id = names.concept_id
