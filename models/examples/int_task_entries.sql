{{ config(materialized='one_step_view') }}

with entries as (
    select
        database_id,
        cohort_id,
        person_id,
        start_date,
        'seeds' as cohort_source,
        end_date
    from {{ ref('int_task_cohorts') }}
    union all
    select
        database_id,
        cohort_definition_id as cohort_id,
        subject_id as person_id,
        cohort_start_date as start_date,
        'database' as cohort_source,
        cohort_end_date as end_date
    from {{ source('omop', 'cohort') }}
    union all
    select
        *,
        start_date as end_date
    from {{ ref('int_late_deaths') }}
)

select
    entries.database_id,
    sources.task_id,
    sources.cohort_role,
    entries.person_id,
    entries.start_date,
    entries.end_date
from entries
inner join {{ ref('int_task_cohort_sources') }} as sources
    on
        entries.database_id = sources.database_id
        and entries.cohort_id = sources.cohort_id
        and entries.cohort_source = sources.cohort_source
