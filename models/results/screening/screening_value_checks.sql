with checked as (
    select
        database_id,
        concept_set_id as quantity,
        fate,
        count(*) as n_records,
        count(distinct person_id) as n_people
    from {{ ref('int_screening_records') }}
    where fate is not null
    group by all
)

{{ with_database('checked') }}
