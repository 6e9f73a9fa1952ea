-- Each person leaves the risk set on one day: at the outcome, at death, or when last observed.
with exits as (
    select
        database_id,
        task_id,
        days_at_risk,
        count(*) as n_people,
        count_if(has_outcome) as n_outcomes,
        count_if(has_competing_event) as n_people_died,
        count_if(is_censored) as n_people_censored,
        sum(count(*)) over (partition by database_id, task_id order by days_at_risk desc)
            as n_at_risk
    from {{ ref('labels') }}
    where task_id != 'diabetes_screening'
    group by database_id, task_id, days_at_risk
),

survival as (
    select
        *,
        exp(cast(coalesce(
            sum(
                cast(ln(nullif(1 - (n_outcomes + n_people_died) / n_at_risk, 0)) as decimal(28, 16))
            ) over (
                partition by database_id, task_id order by days_at_risk
                rows between unbounded preceding and 1 preceding
            ),
            0
        ) as double)) as event_free
    from exits
),

totals as (
    select
        database_id,
        task_id,
        {% for count in ['n_people', 'n_outcomes', 'n_people_died', 'n_people_censored'] %}
            sum({{ count }}) as {{ count }},
        {% endfor %}
        case
            when max(n_outcomes / n_at_risk) = 1 then 1
            else round(1 - exp({{ exact_sum('ln(nullif(1 - n_outcomes / n_at_risk, 0))') }}), 10)
        end as kaplan_meier_risk,
        round({{ exact_sum('event_free * n_outcomes / n_at_risk') }}, 10) as aalen_johansen_risk
    from survival
    group by all
),

summary as (
    select
        tasks.database_id,
        tasks.task_id,
        tasks.task_name,
        tasks.risk_start_day,
        tasks.risk_end_day,
        {% for count in ['n_people', 'n_outcomes', 'n_people_died', 'n_people_censored'] %}
            cast(coalesce(totals.{{ count }}, 0) as bigint) as {{ count }},
        {% endfor %}
        {% for risk in ['kaplan_meier_risk', 'aalen_johansen_risk'] %}
            case when statuses.longest_horizon_days is null then totals.{{ risk }} end
                as {{ risk }},
        {% endfor %}
        statuses.status,
        statuses.longest_horizon_days,
        cautions.caution
    from {{ ref('int_tasks') }} as tasks
    {% for name, relation in [
        ('totals', 'totals'), ('statuses', ref('int_task_statuses')), ('cautions', ref('int_task_cautions'))
    ] %}
        left join {{ relation }} as {{ name }}
            on tasks.database_id = {{ name }}.database_id and tasks.task_id = {{ name }}.task_id
    {% endfor %}
)

{{ with_database('summary') }}
order by database_id, task_id
