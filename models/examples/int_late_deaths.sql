-- Cohorts hold only what happens inside an observation period, so they lack these deaths.
with deaths as (
    select
        deaths.*,
        periods.end_date > periods.recorded_end as is_late
    from {{ source('omop', 'death') }} as deaths
    inner join {{ ref('int_followed_periods') }} as periods
        on
            deaths.database_id = periods.database_id
            and deaths.person_id = periods.person_id
            and deaths.death_date = periods.end_date
    where periods.start_date <= periods.end_date
),

seeded as (
    select
        rules.cohort_id,
        concepts.database_id,
        concepts.concept_id,
        rules.concept_set_id is null as takes_any_cause
    from {{ ref('int_cohort_rules') }} as rules
    semi join {{ ref('int_cohort_definitions') }} as cohorts
        on rules.cohort_id = cohorts.cohort_id and not cohorts.has_rules
    left join {{ ref('int_cohort_concepts') }} as concepts
        on rules.cohort_id = concepts.cohort_id and rules.concept_set_id = concepts.concept_set_id
    where
        rules.step = 'entry' and rules.domain = 'death' and rules.source_concept_set_id is null
        and not (rules.has_rules or rules.has_limits)
),

totals as (
    select
        database_id,
        count(distinct person_id) as n_deaths
    from deaths
    where not is_late
    group by all
),

-- A database's own cohort has no rules to read. It means death if it holds nearly every other one.
own as (
    select
        cohorts.database_id,
        cohorts.cohort_definition_id as cohort_id
    from {{ source('omop', 'cohort') }} as cohorts
    semi join deaths
        on
            cohorts.database_id = deaths.database_id
            and cohorts.subject_id = deaths.person_id
            and cohorts.cohort_start_date = deaths.death_date
            and not deaths.is_late
    inner join totals
        on cohorts.database_id = totals.database_id
    group by all
    having count(distinct cohorts.subject_id) >= 0.9 * min(totals.n_deaths)
)

select
    deaths.database_id,
    seeded.cohort_id,
    deaths.person_id,
    deaths.death_date as start_date,
    'seeds' as cohort_source
from deaths
inner join seeded
    on
        seeded.takes_any_cause
        or (deaths.database_id = seeded.database_id and deaths.cause_concept_id = seeded.concept_id)
where deaths.is_late
union
select
    deaths.database_id,
    own.cohort_id,
    deaths.person_id,
    deaths.death_date as start_date,
    'database' as cohort_source
from deaths
inner join own
    on deaths.database_id = own.database_id
where deaths.is_late
