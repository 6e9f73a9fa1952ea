with days as (
    select
        database_id,
        task_id,
        days_at_risk,
        count(*) as n_people,
        count_if(has_outcome) as n_cases,
        count_if(not has_outcome) as n_others,
        count_if(has_outcome and not is_test) as n_cases_train,
        count_if(is_censored and weight = 0) as n_censored,
        count_if(is_left_out) as n_left_out,
        count_if(not (has_outcome or has_competing_event or is_censored)) as n_followed
    from {{ ref('labels') }}
    group by all
),

-- Fewer than these would each have to stand for too many others.
needed as (
    select
        days.*,
        greatest(
            settings.min_outcomes,
            sum(days.n_people) over (partition by days.database_id, days.task_id) / 20
        ) as n_needed,
        sum(days.n_people) over (
            partition by days.database_id, days.task_id order by days.days_at_risk desc
        ) - days.n_people as n_later,
        sum(days.n_left_out) over (
            partition by days.database_id, days.task_id order by days.days_at_risk desc
        ) - days.n_left_out as n_left_out_later
    from days
    cross join {{ ref('stg_settings') }} as settings
),

counts as (
    select
        database_id,
        task_id,
        sum(n_cases) as n_cases,
        sum(n_others) as n_others,
        sum(n_cases_train) as n_cases_train,
        sum(n_people) > coalesce(sum(n_cases + n_others), 0) as has_unlabelled,
        case
            when sum(n_followed) < min(n_needed) and 10 * sum(n_censored) > sum(n_people)
                then coalesce(min(case when n_later < n_needed then days_at_risk end), 1) - 1
            when 5 * sum(n_left_out) > sum(n_people)
                then min(case when n_left_out_later < n_needed / 4 then days_at_risk end) - 1
        end as supported_days
    from needed
    group by all
),

-- Someone who enters many times is still one person.
cases as (
    select
        database_id,
        task_id,
        count(distinct person_id) as n_people
    from {{ ref('labels') }}
    where has_outcome
    group by all
),

flat_tasks as (
    select * from {{ source('omop', 'flat_tasks') }}
    where database_id != 'screening'
),

targets as (
    select distinct
        database_id,
        task_id
    from {{ ref('task_candidates') }}
),

tasks as (
    select
        tasks.database_id,
        tasks.task_id,
        'study' as part,
        tasks.risk_start_day,
        tasks.test_from_date,
        case
            when tasks.absent_cohort_id is not null
                then concat('cohort ', tasks.absent_cohort_id, ' is not in this database')
            when targets.task_id is null then 'no one in the target cohort'
            else 'no one left after exclusions'
        end as why_empty
    from {{ ref('int_tasks') }} as tasks
    left join targets
        on tasks.database_id = targets.database_id and tasks.task_id = targets.task_id
    union all
    select
        database_id,
        'diabetes_screening' as task_id,
        'screening' as part,
        1 as risk_start_day,
        null as test_from_date,
        'no one has a label' as why_empty
    from {{ source('omop', 'inputs') }}
    where
        {{ runs('screening') }}
        and database_id not in (select flat.database_id from flat_tasks as flat)
    union all
    select
        database_id,
        task_id,
        'study' as part,
        1 as risk_start_day,
        null as test_from_date,
        'no one has a label' as why_empty
    from flat_tasks
),

-- Rounded down, since the exact day is one person's.
horizons as (
    select
        counts.*,
        round(
            floor(20 * counts.supported_days / {{ flat_window() }}) * flat_tasks.horizon / 20, 6
        ) as longest_flat_horizon,
        case
            when flat_tasks.horizon is null
                then
                    cast(floor(counts.supported_days / steps.days) * steps.days as integer)
                    + tasks.risk_start_day - 1
            else cast(floor(
                floor(20 * counts.supported_days / {{ flat_window() }}) * flat_tasks.horizon / 20
            ) as integer)
        end as longest_horizon_days
    from counts
    inner join tasks
        on counts.database_id = tasks.database_id and counts.task_id = tasks.task_id
    left join flat_tasks
        on counts.database_id = flat_tasks.database_id and counts.task_id = flat_tasks.task_id
    left join (values (0, 99, 5), (100, 999, 10), (1000, 100000, 50)) as steps (low, high, days)
        on counts.supported_days between steps.low and steps.high
)

select
    tasks.database_id,
    tasks.task_id,
    tasks.part,
    -- A status reaches logs and shared tables, so it gives no count.
    case
        when tasks.why_empty like 'cohort %' or coalesce(counts.n_cases + counts.n_others, 0) = 0
            then tasks.why_empty
        when coalesce(cases.n_people, 0) < settings.min_outcomes
            then concat('too few outcomes (under ', settings.min_outcomes, ')')
        when tasks.test_from_date is not null and counts.n_cases_train < settings.min_outcomes
            then concat(
                'too few outcomes before test_from_date (under ', settings.min_outcomes, ')'
            )
        when counts.longest_flat_horizon is not null
            then concat(
                'too few people are observed to the horizon; the data support one of up to ',
                counts.longest_flat_horizon, ', in the unit of the time column'
            )
        when counts.longest_horizon_days is not null
            then concat(
                'too few people are observed to the end of the window; ',
                'the data support a horizon of up to ', counts.longest_horizon_days, ' days'
            )
        when counts.n_others < settings.min_outcomes
            then concat('too few people without the outcome (under ', settings.min_outcomes, ')')
        else 'ok'
    end as status,
    coalesce(counts.has_unlabelled, false) as has_unlabelled,
    counts.longest_horizon_days,
    flat_tasks.task_id is not null as is_flat,
    inputs.is_held_out,
    inputs.is_synthetic
from tasks
inner join {{ source('omop', 'inputs') }} as inputs
    on tasks.database_id = inputs.database_id
left join flat_tasks
    on tasks.database_id = flat_tasks.database_id and tasks.task_id = flat_tasks.task_id
left join cases
    on tasks.database_id = cases.database_id and tasks.task_id = cases.task_id
left join horizons as counts
    on tasks.database_id = counts.database_id and tasks.task_id = counts.task_id
cross join {{ ref('stg_settings') }} as settings
