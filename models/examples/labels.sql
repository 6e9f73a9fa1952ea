{% set stratum = 'database_id, task_id, is_test, stratum' %}

with examples as (
    select
        outcomes.*,
        case when outcomes.is_in_deserted_band then 'deserted' else strata.stratum end as stratum
    from {{ this_pass(ref('int_scored_outcomes')) }} as outcomes
    left join {{ ref('int_censoring_strata') }} as strata
        on
            {{ same_side('outcomes', 'strata') }}
            and outcomes.score = strata.score
            and outcomes.sex = strata.sex
            and outcomes.age = strata.age
),

days as (
    select
        {{ stratum }},
        days_at_risk,
        count(*) as n_people,
        count_if(is_censored) as n_censored,
        sum(count(*)) over (partition by {{ stratum }} order by days_at_risk desc)
        - count(*) as n_later
    from examples
    where stratum != 'deserted'
    group by {{ stratum }}, days_at_risk
),

-- Someone last seen on a day passes their weight to those seen after it. Decimals sum in any order.
passed_on as (
    select
        *,
        exp(cast(coalesce(
            sum(cast(ln(1 + n_censored / greatest(n_later, 1)) as decimal(18, 14))) over (
                partition by {{ stratum }} order by days_at_risk
                rows between unbounded preceding and 1 preceding
            ),
            0
        ) as double)) as weight
    from days
),

-- Where no one is left to take it, the stratum's cases alone would stand for its people.
weights as (
    select * from passed_on
    qualify
        sum(n_censored) over (partition by {{ stratum }}) < 10
        or sum(weight * (n_people - n_censored)) over (partition by {{ stratum }})
        > 0.8001 * sum(n_people) over (partition by {{ stratum }})
)

select
    examples.database_id,
    examples.task_id,
    examples.person_id,
    examples.index_date,
    examples.as_of_date,
    examples.has_outcome,
    examples.is_test,
    examples.fold,
    examples.refit_fold,
    examples.draw,
    examples.days_at_risk,
    examples.has_competing_event,
    examples.is_censored,
    case
        when examples.stratum is null or settings.lost_to_follow_up = 'non_case' then 1e0
        when examples.is_censored then 0e0
        else coalesce({{ rounded('weights.weight', 8) }}, 0e0)
    end as weight,
    examples.stratum is not null and weights.stratum is null
    and settings.lost_to_follow_up = 'weight' as is_left_out
from examples
left join weights
    on
        {{ same_side('examples', 'weights') }}
        and examples.stratum = weights.stratum
        and examples.days_at_risk = weights.days_at_risk
cross join {{ ref('stg_settings') }} as settings
