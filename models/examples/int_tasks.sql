-- depends_on: {{ ref('int_task_problems') }}

with sources as (
    select
        database_id,
        task_id,
        min(
            case
                when cohort_source = 'database' and not is_in_database then cohort_id
            end
        ) as absent_cohort_id
    from {{ ref('int_task_cohort_sources') }}
    group by all
)

select
    sources.database_id,
    tasks.task_id,
    tasks.risk_start_day,
    tasks.risk_end_day,
    sources.absent_cohort_id,
    coalesce(tasks.task_name, tasks.task_id) as task_name,
    lower(tasks.score_ids) as score_ids,
    lower(tasks.design_ids) as design_ids,
    coalesce(lower(tasks.index_at), 'start') as index_at,
    coalesce(lower(tasks.entries), 'first') as entries,
    coalesce(tasks.exclude_prior_outcome, true) as exclude_prior_outcome,
    tasks.first_index_date,
    tasks.last_index_date,
    tasks.test_from_date,
    coalesce(tasks.prior_observation_days, settings.prior_observation_days)
        as prior_observation_days,
    coalesce(tasks.prior_outcome_days, settings.prior_outcome_days) as prior_outcome_days,
    least(
        coalesce(tasks.min_days_at_risk, settings.min_days_at_risk),
        tasks.risk_end_day - tasks.risk_start_day + 1
    ) as min_days_at_risk,
    coalesce(tasks.sample_size, settings.sample_size) as sample_size
from {{ definitions('tasks') }} as tasks
inner join sources
    on tasks.task_id = sources.task_id
cross join {{ ref('stg_settings') }} as settings
