with entries as (
    select
        entries.database_id,
        entries.task_id,
        entries.person_id,
        settings.score_date as index_date,
        bool_or(entries.cohort_role = 'outcome') as has_prior_outcome
    from {{ ref('int_task_entries') }} as entries
    inner join {{ ref('stg_settings') }} as settings
        on entries.start_date <= settings.score_date
    group by all
    having bool_or(entries.cohort_role = 'target')
)

select
    entries.*,
    entries.index_date + least(tasks.risk_start_day - 1, 0) as as_of_date
from entries
inner join {{ ref('int_followed_periods') }} as periods
    on
        entries.database_id = periods.database_id
        and entries.person_id = periods.person_id
        and entries.index_date between periods.start_date and periods.end_date
        and entries.index_date is distinct from periods.death_date
inner join {{ ref('int_tasks') }} as tasks
    on entries.database_id = tasks.database_id and entries.task_id = tasks.task_id
inner join {{ ref('int_people') }} as people
    on entries.database_id = people.database_id and entries.person_id = people.person_id
where year(entries.index_date) - people.year_of_birth between 0 and 120
