{{ config(materialized='one_step_view') }}

select
    candidates.database_id,
    candidates.task_id,
    candidates.person_id,
    candidates.index_date,
    case
        when attrition.step is not null then concat('excluded; not met: ', attrition.description)
        when candidates.outcome_date is not null then 'case'
        when candidates.death_date is not null then 'died with no outcome'
        when candidates.risk_end < candidates.index_date + tasks.risk_end_day then 'censored'
        else 'non-case'
    end as fate,
    candidates.risk_start,
    candidates.risk_end,
    candidates.prior_outcome_date,
    candidates.outcome_date,
    events.outcome_records
from {{ ref('task_candidates') }} as candidates
inner join {{ ref('int_tasks') }} as tasks
    on candidates.database_id = tasks.database_id and candidates.task_id = tasks.task_id
left join {{ ref('attrition') }} as attrition
    on
        candidates.database_id = attrition.database_id
        and candidates.task_id = attrition.task_id
        and candidates.excluded_at_step = attrition.step
left join {{ ref('int_label_events') }} as events
    on
        candidates.database_id = events.database_id
        and candidates.task_id = events.task_id
        and candidates.person_id = events.person_id
        and candidates.index_date = events.index_date
