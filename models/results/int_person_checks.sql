with given as (
    select
        database_id,
        count(*) as n_rows,
        count_if(
            coalesce(observation_period_end_date < observation_period_start_date, true)
        ) as n_invalid
    from {{ source('omop', 'observation_period') }}
    group by all
),

spans as (
    select
        periods.database_id,
        count(*) as n_rows,
        count_if(coalesce(people.year_of_birth, people.gender_concept_id) is null) as n_orphans,
        count_if(
            year(periods.start_date) - people.year_of_birth not between -1 and 120
        ) as n_implausible,
        count_if(periods.ends_in_death and periods.end_date < periods.recorded_end) as n_past_death,
        count_if(periods.end_date > periods.recorded_end) as n_late_deaths,
        count_if(periods.next_start is null and periods.death_date > periods.end_date) as n_lost,
        count_if({{ days_between('periods.recorded_end', 'periods.next_start') }} = 1)
            as n_touching,
        count_if(not periods.ends_in_death and periods.end_date < periods.recorded_end) as n_open,
        case
            when 20 * count_if({{ sex_of('people.gender_concept_id') }} = 'unknown') > count(*)
                then count_if({{ sex_of('people.gender_concept_id') }} = 'unknown')
        end as n_unknown_sex
    from {{ ref('int_followed_periods') }} as periods
    inner join {{ ref('int_people') }} as people
        on periods.database_id = people.database_id and periods.person_id = people.person_id
    group by all
),

persons as (
    select
        database_id,
        count(*) - count(distinct person_id) as n_repeats
    from {{ source('omop', 'person') }}
    group by all
),

checks as (
    {% for check_id, n_rows, message in [
        ('invalid_observation_periods', 'given.n_invalid', 'Some observation periods lack a date or end before they start, and are not used'),
        ('overlapping_observation_periods', 'given.n_rows - given.n_invalid - spans.n_rows', 'Some observation periods overlap, and are merged'),
        ('periods_without_person', 'spans.n_orphans', 'Some observation periods belong to no one in the person table, and are not used'),
        ('implausible_ages', 'spans.n_implausible', 'Some observation periods start before birth or past the age of 120'),
        ('observed_after_death', 'spans.n_past_death', 'Some observation periods run past death; time at risk ends at death'),
        ('deaths_after_observation', 'spans.n_late_deaths', 'Some deaths come shortly after observation ends; time at risk runs on to them'),
        ('deaths_long_after_observation', 'spans.n_lost', 'Some deaths come more than death_grace_days after observation ends; those people count as having left alive'),
        ('back_to_back_periods', 'spans.n_touching', 'Some observation periods start the day after another ends; time at risk stops between them, so join them if observation went on'),
        ('open_ended_periods', 'spans.n_open', 'Some observation periods run past the last records of the database; time at risk ends with those'),
        ('unknown_sex', 'spans.n_unknown_sex', 'Over 5% of observation periods belong to people of unknown sex; if the database has its own concepts for sex, add them to sex_concepts.csv'),
        ('repeated_people', 'persons.n_repeats', 'Some people are in the person table more than once'),
    ] %}
        select
            given.database_id,
            '{{ check_id }}' as check_id,
            'warning' as severity,
            {{ n_rows }} as n_rows,
            '{{ message }}' as message
        from given
        left join spans
            on given.database_id = spans.database_id
        inner join persons
            on given.database_id = persons.database_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select * from checks
where n_rows > 0
