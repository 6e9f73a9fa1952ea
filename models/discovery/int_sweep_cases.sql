with outcomes as (
    select * from {{ ref('int_sweep_cohorts') }}
    union all
    select * from {{ ref('int_task_cohorts') }}
    where cohort_id in (select listed.cohort_id from {{ ref('sweep_outcomes') }} as listed)
)

select distinct
    entries.target_key,
    entries.person_id,
    outcomes.cohort_id as outcome_id
from outcomes
inner join {{ ref('int_sweep_entries') }} as entries
    on
        outcomes.database_id = entries.database_id
        and outcomes.person_id = entries.person_id
        and outcomes.start_date between entries.index_date + 1 and entries.risk_end
