with deaths as (
    select
        deaths.database_id,
        deaths.person_id,
        min(deaths.death_date) as death_date
    from {{ source('omop', 'death') }} as deaths
    inner join {{ ref('int_people') }} as people
        on deaths.database_id = people.database_id and deaths.person_id = people.person_id
    -- A date such as 1900-01-01 stands for unknown.
    where coalesce(year(deaths.death_date) >= people.year_of_birth, true)
    group by all
),

recorded as (
    select
        periods.*,
        deaths.death_date,
        lead(periods.start_date) over (
            partition by periods.database_id, periods.person_id order by periods.start_date
        ) as next_start,
        -- Where records are sparse, a long silence is no proof that the data have ended.
        case
            when
                data_ends.is_abrupt
                or current_date between data_ends.end_date and periods.end_date - 1
                or year(periods.end_date) - year(data_ends.end_date) > 100
                then least(periods.end_date, data_ends.end_date)
            else periods.end_date
        end as data_end
    from {{ ref('int_observation_periods') }} as periods
    left join deaths
        on periods.database_id = deaths.database_id and periods.person_id = deaths.person_id
    left join {{ ref('int_data_ends') }} as data_ends
        on periods.database_id = data_ends.database_id
),

followed as (
    select
        recorded.*,
        coalesce(
            {{ days_between('recorded.data_end', 'recorded.death_date') }}
            <= settings.death_grace_days
            and coalesce(recorded.death_date < recorded.next_start, true),
            false
        ) as ends_in_death
    from recorded
    cross join {{ ref('stg_settings') }} as settings
)

select
    database_id,
    person_id,
    start_date,
    case when ends_in_death then death_date else data_end end as end_date,
    ends_in_death,
    end_date as recorded_end,
    next_start,
    death_date
from followed
