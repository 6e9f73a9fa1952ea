-- People alike in sex, length of history and age, enough for a Kaplan-Meier curve of loss to
-- follow-up. The test set has its own, so that no fit can see it.
{% set side = 'database_id, task_id, is_test' %}
{# Fifteen people followed to the end. Sizes are in hundredths, so that they sum exactly. #}
{% set least = 1500 %}

with counted as (
    select
        {{ side }},
        sex,
        history,
        age,
        count_if(is_censored) as n_censored,
        count_if(not (has_outcome or has_competing_event)) as n_event_free
    from {{ ref('int_outcomes') }}
    where days_at_risk is not null
    group by all
),

-- A cell's size is the people whom it would keep to the end at the overall rate of loss.
cells as (
    select
        *,
        floor(
            100 * n_event_free * sum(n_event_free - n_censored) over (partition by {{ side }})
            / greatest(sum(n_event_free) over (partition by {{ side }}), 1)
        ) as size
    from counted
    qualify sum(n_censored) over (partition by {{ side }}) > 0
),

-- A sex with too few people joins the commonest.
sexes as (
    select
        *,
        case
            when size_of_sex >= {{ least }} then sex
            else first_value(sex) over (partition by {{ side }} order by size_of_sex desc, sex asc)
        end as pool
    from (
        select
            *,
            sum(size) over (partition by {{ side }}, sex) as size_of_sex
        from cells
    ) as sized
),

ages as (
    select
        *,
        400 * sum(n_event_free - n_censored) over (partition by {{ side }}, pool, age)
        <= sum(size) over (partition by {{ side }}, pool, age) as is_deserted
    from sexes
),

runs as (
    select
        *,
        count_if(not is_deserted) over (partition by {{ side }}, pool order by age) as run
    from ages
),

-- A run of ages that nearly everyone leaves, as when cover ends at 65, stands apart. Otherwise the
-- longest quarter of histories, the next, and the rest do, where each can have bands of age.
histories as (
    select
        *,
        case
            when is_deserted and size_of_run >= {{ least }} / 2 then -1
            else max(
                case
                    when size_above < 4 * {{ least }} then 0
                    when size_above <= 0.25 * size_of_pool then 2
                    when size_above <= 0.55 * size_of_pool then 1
                    else 0
                end
            ) over (partition by {{ side }}, pool order by history)
        end as level
    from (
        select
            *,
            sum(size) over (partition by {{ side }}, pool) as size_of_pool,
            sum(size) over (partition by {{ side }}, pool order by history desc) as size_above,
            sum(size) over (partition by {{ side }}, pool, run, is_deserted) as size_of_run
        from runs
    ) as sized
),

blocks as (
    select
        *,
        floor(
            (
                sum(size) over (partition by {{ side }}, pool, level order by age)
                - sum(size) over (partition by {{ side }}, pool, level, age)
            ) / (2 * {{ least }})
        ) as block
    from histories
)

-- A band that is too small joins the one below.
select
    {{ side }},
    sex,
    history,
    age,
    concat_ws(' ', pool, level, cast(
        max(case when size_of_block >= {{ least }} then block else 0 end)
            over (partition by {{ side }}, pool, level order by age) as integer
    )) as stratum
from (
    select
        *,
        sum(size) over (partition by {{ side }}, pool, level, block) as size_of_block
    from blocks
) as sized
