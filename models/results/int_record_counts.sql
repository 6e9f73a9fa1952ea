with periods as (
    select * from {{ this_pass(ref('int_observation_periods')) }}
),

records as (
    select
        events.database_id,
        events.domain,
        events.concept_id,
        events.start_date is null or events.person_id is null as is_incomplete,
        periods.person_id is null as is_unobserved,
        events.end_date < events.start_date as ends_before_start
    from {{ ref('stg_omop__events') }} as events
    left join periods
        on
            events.person_id = periods.person_id
            and events.database_id = periods.database_id
            and events.start_date between periods.start_date and periods.end_date
)

select
    database_id,
    domain,
    concept_id,
    count(*) as n_rows,
    count_if(is_incomplete) as n_incomplete,
    count_if(is_unobserved and not is_incomplete) as n_unobserved,
    count_if(ends_before_start) as n_reversed
from records
group by all
