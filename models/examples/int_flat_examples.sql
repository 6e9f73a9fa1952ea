{{ config(materialized='one_step_view') }}

-- depends_on: {{ ref('build_inputs') }}
-- depends_on: {{ ref('int_flat_problems') }}

with people as (
    select
        database_id,
        person_id,
        min(
            case
                when feature_id = 'age' and value between 0 and 120
                    then cast(floor(value) as integer)
            end
        ) as age,
        min(
            case
                when feature_id = 'sex' and level in ('m', 'male') then 'male'
                when feature_id = 'sex' and level in ('f', 'female') then 'female'
            end
        ) as sex
    from {{ source('omop', 'flat_values') }}
    where feature_id in ('age', 'sex')
    group by all
),

timed as (
    select
        outcomes.*,
        tasks.horizon,
        coalesce(outcomes.follow_up <= tasks.horizon, true) as ends_in_window
    from {{ source('omop', 'flat_outcomes') }} as outcomes
    inner join {{ source('omop', 'flat_tasks') }} as tasks
        on outcomes.database_id = tasks.database_id and outcomes.task_id = tasks.task_id
)

select
    timed.database_id,
    timed.task_id,
    timed.person_id,
    timed.original_id as unit_id,
    timed.has_event and timed.ends_in_window as has_outcome,
    timed.has_competing_event and timed.ends_in_window as has_died,
    cast(case
        when timed.follow_up >= timed.horizon then {{ flat_window() }}
        when timed.follow_up < timed.horizon
            then greatest(floor(timed.follow_up / timed.horizon * {{ flat_window() }}), 1)
    end as bigint) as days_at_risk,
    cast(case when timed.horizon is not null then {{ flat_window() }} end as bigint) as window_days,
    people.age,
    coalesce(people.sex, 'unknown') as sex
from timed
left join people
    on timed.database_id = people.database_id and timed.person_id = people.person_id
