-- depends_on: {{ ref('build_inputs') }}
-- depends_on: {{ ref('int_sweep_problems') }}

with databases as (
    select database_id from {{ source('omop', 'databases') }}
    where not is_held_out
),

{% if var('sweep_commonest_ingredients', none) is none %}
    targets as (
        select
            databases.database_id,
            drugs.concept_id as target_id,
            min(drugs.drug_name) as target_name
        from {{ definitions('sweep_drugs') }} as drugs
        cross join databases
        group by all
    )
{% else %}
    ingredients as (
        select
            database_id,
            concept_id as target_id,
            min(concept_name) as target_name
        from {{ source('omop', 'concept') }}
        where
            lower(concept_class_id) = 'ingredient'
            and database_id in (select databases.database_id from databases)
        group by all
    ),

    users as (
        select
            database_id,
            target_id,
            count(*) as n_people
        from ({{ first_exposures('ingredients') }}) as exposed
        group by all
    ),

    targets as (
        select ingredients.*
        from ingredients
        inner join users
            on ingredients.database_id = users.database_id and ingredients.target_id = users.target_id
        cross join {{ ref('stg_settings') }} as settings
        qualify
            row_number() over (
                partition by users.database_id order by users.n_people desc, users.target_id asc
            ) <= settings.sweep_commonest_ingredients
    )
{% endif %}

select
    database_id,
    target_id,
    coalesce(target_name, concat('Concept ', target_id)) as target_name,
    cast(row_number() over (order by database_id, target_id) as integer) as target_key
from targets
