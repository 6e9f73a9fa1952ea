-- Tasks that share a person and an index date share one snapshot, and so one set of predictors.
with wanted as (
    select
        database_id,
        person_id,
        index_date,
        as_of_date,
        task_id = 'diabetes_screening' as is_screening
    from {{ ref('labels') }}
    union all
    select
        database_id,
        person_id,
        index_date,
        as_of_date,
        false as is_screening
    from {{ ref('int_scoring_dates') }}
),

dates as (
    select
        database_id,
        person_id,
        index_date,
        as_of_date,
        bool_or(not is_screening) as needs_history,
        bool_or(is_screening) as needs_features
    from wanted
    group by all
)

select
    {{ unique_number('dates.database_id, dates.person_id, dates.index_date, dates.as_of_date') }}
        as snapshot_id,
    dates.*,
    people.year_of_birth,
    people.gender_concept_id,
    cast(year(dates.index_date) - people.year_of_birth as integer) as age,
    {{ sex_of('people.gender_concept_id') }} as sex
from dates
left join {{ ref('int_people') }} as people
    on dates.database_id = people.database_id and dates.person_id = people.person_id
