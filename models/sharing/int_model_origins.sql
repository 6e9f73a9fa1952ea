with fingerprints as (
    select
        database_id,
        task_id,
        {{ labels_fingerprint() }} as data_fingerprint
    from {{ ref('labels') }}
    group by all
),

cohorts as (
    select
        database_id,
        task_id,
        min(case when cohort_role = 'target' then cohort_id end) as target_id,
        min(case when cohort_role = 'target' then cohort_source end) as target_source,
        min(case when cohort_role = 'outcome' then cohort_id end) as outcome_id,
        min(case when cohort_role = 'outcome' then cohort_source end) as outcome_source
    from {{ ref('int_task_cohort_sources') }}
    group by all
),

origins as (
    select
        fingerprints.*,
        flat_tasks.task_id is not null as is_flat,
        flat_tasks.horizon as flat_horizon,
        tasks.task_name,
        cohorts.target_id,
        cohorts.outcome_id,
        cohorts.target_source,
        cohorts.outcome_source,
        tasks.risk_start_day,
        tasks.risk_end_day,
        tasks.prior_observation_days,
        -- A blank would take the applying site's own setting.
        coalesce(tasks.prior_outcome_days, 1000000) as prior_outcome_days,
        tasks.min_days_at_risk,
        tasks.sample_size,
        tasks.score_ids,
        tasks.index_at,
        tasks.entries,
        tasks.exclude_prior_outcome,
        tasks.first_index_date,
        tasks.last_index_date
    from fingerprints
    left join {{ ref('int_tasks') }} as tasks
        on fingerprints.database_id = tasks.database_id and fingerprints.task_id = tasks.task_id
    left join {{ source('omop', 'flat_tasks') }} as flat_tasks
        on
            fingerprints.database_id = flat_tasks.database_id
            and fingerprints.task_id = flat_tasks.task_id
    left join cohorts
        on fingerprints.database_id = cohorts.database_id and fingerprints.task_id = cohorts.task_id
)

{{ with_database('origins') }}
