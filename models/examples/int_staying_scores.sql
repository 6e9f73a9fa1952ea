-- How a person's codes and their number, or a flat table's cells, go with staying observed among
-- the training people. In a CDM it is worth its time only where many leave.
{% set task = 'database_id, task_id' %}

with heavy_loss as {{ once() }} (
    select
        {{ task }},
        1 - count_if(is_censored) / count_if(not (has_outcome or has_competing_event)) as share
    from {{ this_pass(ref('int_outcomes')) }}
    where not is_test
    group by all
    having count_if(is_censored) > count(index_date) / 5
),

examples as {{ once() }} (
    select
        outcomes.*,
        heavy_loss.share,
        case
            when not (outcomes.is_test or outcomes.has_outcome or outcomes.has_competing_event)
                then not outcomes.is_censored
        end as has_stayed
    from {{ this_pass(ref('int_outcomes')) }} as outcomes
    inner join heavy_loss
        on outcomes.database_id = heavy_loss.database_id and outcomes.task_id = heavy_loss.task_id
),

dates as (
    select distinct
        database_id,
        person_id,
        as_of_date
    from examples
    where index_date is not null
),

codes as {{ once() }} (
    select distinct
        dates.*,
        events.concept_id
    from {{ ref('stg_omop__events') }} as events
    inner join dates
        on
            events.database_id = dates.database_id
            and events.person_id = dates.person_id
            and events.start_date <= dates.as_of_date
    where events.domain in ('condition', 'drug') and events.concept_id > 0
),

traits as (
    select * from codes
    union all
    select
        database_id,
        person_id,
        as_of_date,
        cast(-floor(2 * log2(count(*) + 0.01)) as bigint) as concept_id
    from codes
    group by database_id, person_id, as_of_date
),

held as {{ once() }} (
    select
        examples.database_id,
        examples.task_id,
        examples.person_id,
        examples.index_date,
        traits.concept_id,
        '' as trait,
        examples.share,
        examples.has_stayed
    from traits
    inner join examples
        on
            traits.database_id = examples.database_id
            and traits.person_id = examples.person_id
            and traits.as_of_date = examples.as_of_date
    union all
    select
        examples.database_id,
        examples.task_id,
        examples.person_id,
        examples.index_date,
        0 as concept_id,
        cells.trait,
        examples.share,
        examples.has_stayed
    from {{ ref('int_flat_traits') }} as cells
    inner join examples
        on
            cells.database_id = examples.database_id
            and cells.task_id = examples.task_id
            and cells.person_id = examples.person_id
),

-- Those whose holders stay more, or less, than the rest by over three standard errors.
telling as (
    select
        {{ task }},
        concept_id,
        trait,
        -- A fit leaves out such a code. A column cannot lose a band, so its people are left out.
        trait != ''
        and count_if(has_stayed) < least(5, count(has_stayed) * share / 5) as is_deserted,
        round(100 * ln((count_if(has_stayed) + 0.5) / (count(has_stayed) * share + 0.5))) as points
    from held
    group by {{ task }}, concept_id, trait, share
    having
        power(count_if(has_stayed) - count(has_stayed) * share, 2)
        > 9 * count(has_stayed) * share * (1 - share)
)

select
    held.database_id,
    held.task_id,
    held.person_id,
    held.index_date,
    cast(floor(sum(telling.points) / 10 + 0.5) as integer) as score,
    bool_or(telling.is_deserted) as is_deserted
from held
inner join telling
    on
        held.database_id = telling.database_id
        and held.task_id = telling.task_id
        and held.concept_id = telling.concept_id
        and held.trait = telling.trait
group by all
