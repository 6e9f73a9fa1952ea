-- People alike in sex, staying score and age, enough for a Kaplan-Meier curve of loss to follow-up.
-- The test set has its own, so that no fit can see it.
{% set side = 'database_id, task_id, is_test' %}
{% set alike = side ~ ', pool, level' %}
{# Fifteen people followed to the end. #}
{% set least = 1500 %}

with counted as (
    select
        {{ side }},
        sex,
        score,
        age,
        count_if(is_censored) as n_censored,
        count_if(not (has_outcome or has_competing_event)) as n_event_free
    from {{ ref('int_scored_outcomes') }}
    where days_at_risk is not null and not is_in_deserted_band
    group by all
),

cells as (
    select
        *,
        {{ expected_to_stay(side) }} as size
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

levels as (
    {{ bands(
        'sexes', 'level', side ~ ', pool', 'score', 'size',
        'greatest(sum(size) over (partition by %s, pool) / 6, %s)' % (side, 3 * least), least
    ) }}
),

resized as (
    select
        *,
        {{ expected_to_stay(alike) }} as own_size,
        400 * sum(n_event_free - n_censored) over (partition by {{ side }}, pool, age)
        <= sum(size) over (partition by {{ side }}, pool, age) as is_deserted
    from levels
),

runs as (
    select
        *,
        count_if(not is_deserted) over (partition by {{ side }}, pool order by age) as run
    from resized
),

-- A run of ages that nearly everyone leaves, as when cover ends at 65, stands apart.
parted as (
    select
        *,
        is_deserted and sum(size) over (partition by {{ side }}, pool, run, is_deserted)
        >= {{ least }} / 2 as is_apart
    from runs
),

kinds as (
    select
        *,
        concat_ws(' ', pool, case when is_apart then -1 else level end) as kind,
        case when is_apart then size else own_size end as room
    from parted
),

banded as (
    {{ bands('kinds', 'band', side ~ ', kind', 'age', 'room', 2 * least, least) }}
)

select
    {{ side }},
    sex,
    score,
    age,
    concat_ws(' ', kind, band) as stratum
from banded
