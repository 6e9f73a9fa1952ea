with observed as (
    select distinct
        database_id,
        person_id
    from {{ ref('int_observation_periods') }}
),

standardised as (
    select
        person.database_id,
        person.person_id,
        person.year_of_birth,
        coalesce(sexes.gender_concept_id, person.gender_concept_id) as gender_concept_id
    from {{ source('omop', 'person') }} as person
    left join {{ ref('sex_concepts') }} as sexes
        on person.gender_concept_id = sexes.concept_id
),

-- Rows that repeat a person and disagree leave the fact unknown.
persons as (
    select
        database_id,
        person_id,
        case
            when min(year_of_birth) = max(year_of_birth) then min(year_of_birth)
        end as year_of_birth,
        case
            when min(gender_concept_id) = max(gender_concept_id) then min(gender_concept_id)
        end as gender_concept_id
    from standardised
    group by all
)

select
    observed.database_id,
    observed.person_id,
    persons.year_of_birth,
    persons.gender_concept_id,
    {{ unique_number('observed.database_id, observed.person_id') }} as snapshot_id,
    date '9999-12-31' as as_of_date
from observed
left join persons
    on
        observed.database_id = persons.database_id
        and observed.person_id = persons.person_id
