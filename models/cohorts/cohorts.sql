with task_cohorts as (
    {{ task_cohort_ids() }}
),

scope as (
    select cohort_id from {{ ref('int_cohort_definitions') }}
    except
    select cohort_id from task_cohorts
    except
    select cohort_id from {{ ref('sweep_outcomes') }}
)

select * from {{ ref('int_task_cohorts') }}
union all
select * from {{ ref('int_sweep_cohorts') }}
where cohort_id not in (select task_cohorts.cohort_id from task_cohorts)
union all
{{ full_history_cohorts('scope') }}
