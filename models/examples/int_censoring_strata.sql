-- Bands of age within a sex, each wide enough for a Kaplan-Meier curve of loss to follow-up. The test
-- set has its own, so that no fit can see it.
{% set sample = 'database_id, task_id, is_test' %}
{% set least_followed = 15 %}

with counted as (
    select
        {{ sample }},
        sex,
        age,
        count_if(is_censored) as n_censored,
        count_if(not (has_outcome or has_competing_event)) as n_event_free
    from {{ ref('int_outcomes') }}
    where days_at_risk is not null
    group by all
),

-- Sized by those expected to be followed, so that an age at which everyone leaves stands apart.
cells as (
    select
        *,
        n_event_free * sum(n_event_free - n_censored) over (partition by {{ sample }})
        / sum(n_event_free) over (partition by {{ sample }}) as exact_size
    from counted
    qualify sum(n_censored) over (partition by {{ sample }}) > 0
),

sexes as (
    select
        *,
        floor(100 * exact_size) as size,
        sum(floor(100 * exact_size)) over (partition by {{ sample }}, sex) as size_of_sex
    from cells
),

-- A sex with too few people joins the commonest.
pooled as (
    select
        *,
        case
            when size_of_sex >= 100 * {{ least_followed }} then sex
            else first_value(sex) over (partition by {{ sample }} order by size_of_sex desc, sex asc)
        end as pool
    from sexes
),

blocks as (
    select
        *,
        floor(
            (
                sum(size) over (partition by {{ sample }}, pool order by age)
                - sum(size) over (partition by {{ sample }}, pool, age)
            ) / (200 * {{ least_followed }})
        ) as block
    from pooled
),

sized as (
    select
        *,
        sum(size) over (partition by {{ sample }}, pool, block) as size_of_block
    from blocks
)

-- A block that is too small joins the one below.
select
    {{ sample }},
    sex,
    age,
    concat(pool, ' ', cast(
        max(case when size_of_block >= 100 * {{ least_followed }} then block else 0 end)
            over (partition by {{ sample }}, pool order by age) as integer
    )) as stratum
from sized
