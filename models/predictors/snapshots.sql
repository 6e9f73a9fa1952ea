with index_dates as (
    select
        database_id,
        person_id,
        index_date
    from {{ ref('task_candidates') }}
    where excluded_at_step is null
    union
    select
        database_id,
        person_id,
        index_date
    from {{ ref('int_scoring_dates') }}
)

select
    index_dates.database_id,
    index_dates.person_id,
    index_dates.index_date as as_of_date,
    people.year_of_birth,
    people.gender_concept_id,
    {{ unique_number('index_dates.database_id, index_dates.person_id, index_dates.index_date') }}
        as snapshot_id,
    cast(year(index_dates.index_date) - people.year_of_birth as integer) as age,
    {{ sex_of('people.gender_concept_id') }} as sex
from index_dates
inner join {{ ref('int_people') }} as people
    on index_dates.database_id = people.database_id and index_dates.person_id = people.person_id
