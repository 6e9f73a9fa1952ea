with tasks as (
    select * from {{ ref('int_tasks') }}
),

-- Each person leaves the risk set on one day: at the outcome, or on their last day at risk.
exits as (
    select
        database_id,
        task_id,
        {{ days_between('index_date', 'coalesce(outcome_date, risk_end)') }} as exit_day,
        count(*) as n_people,
        count(outcome_date) as n_outcomes
    from {{ ref('task_candidates') }}
    where excluded_at_step is null
    group by all
),

hazards as (
    select
        *,
        n_outcomes / sum(n_people) over (
            partition by database_id, task_id order by exit_day desc
        ) as hazard
    from exits
),

totals as (
    select
        tasks.database_id,
        tasks.task_id,
        tasks.task_name,
        tasks.risk_start_day,
        tasks.risk_end_day,
        cast(coalesce(sum(hazards.n_people), 0) as bigint) as n_people,
        cast(coalesce(sum(hazards.n_outcomes), 0) as bigint) as n_outcomes,
        cast(
            coalesce(sum(
                case
                    when hazards.exit_day < tasks.risk_end_day
                        then hazards.n_people - hazards.n_outcomes
                end
            ), 0) as bigint
        ) as n_people_censored,
        case
            when max(hazards.hazard) = 1 then 1
            else round(1 - exp({{ exact_sum('ln(nullif(1 - hazards.hazard, 0))') }}), 10)
        end as kaplan_meier_risk
    from tasks
    left join hazards
        on tasks.database_id = hazards.database_id and tasks.task_id = hazards.task_id
    group by all
),

summary as (
    select
        totals.*,
        statuses.status
    from totals
    inner join {{ ref('int_task_statuses') }} as statuses
        on totals.database_id = statuses.database_id and totals.task_id = statuses.task_id
)

{{ with_database('summary') }}
order by 1, 2
