-- depends_on: {{ ref('int_screening_problems') }}

select
    entries.database_id,
    entries.person_id,
    min(entries.start_date) + 365 as index_date,
    min(periods.end_date) as period_end
from {{ ref('int_task_cohorts') }} as entries
inner join {{ ref('stg_settings') }} as settings
    on entries.cohort_id = settings.screening_entry_cohort_id
inner join {{ ref('int_followed_periods') }} as periods
    on
        entries.database_id = periods.database_id
        and entries.person_id = periods.person_id
        and entries.start_date between periods.start_date and periods.end_date
group by all
