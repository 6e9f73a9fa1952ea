with counts as (
    select
        labels.database_id,
        count(labels.has_diabetes) as n_people,
        count(case when labels.has_diabetes then 1 end) as n_cases,
        count(*) - count(labels.has_diabetes) as n_people_unlabelled,
        cast(sum(cast(candidates.was_tested as integer)) as bigint) as n_people_tested,
        cast(sum(cast(candidates.has_diagnosis as integer)) as bigint) as n_cases_diagnosed
    from {{ ref('screening_labels') }} as labels
    left join {{ ref('screening_candidates') }} as candidates
        on labels.database_id = candidates.database_id and labels.person_id = candidates.person_id
    group by all
)

{{ with_database('counts') }}
