with deaths as (
    select
        candidates.database_id,
        candidates.task_id,
        count(candidates.death_date) as n_counted,
        count_if(
            candidates.outcome_date is null and periods.death_date
            between candidates.risk_end + 1 and candidates.index_date + tasks.risk_end_day
        ) as n_missed
    from {{ ref('task_candidates') }} as candidates
    inner join {{ ref('int_followed_periods') }} as periods
        on
            candidates.database_id = periods.database_id
            and candidates.person_id = periods.person_id
            and candidates.index_date between periods.start_date and periods.end_date
            and periods.death_date is not null
    inner join {{ ref('int_tasks') }} as tasks
        on candidates.database_id = tasks.database_id and candidates.task_id = tasks.task_id
    where candidates.excluded_at_step is null
    group by all
),

findings as (
    select distinct
        database_id,
        task_id,
        concat(
            'In some groups of like age, sex and history no one is observed to the end of the ',
            'window. They are left out of the models and their figures (is_left_out in labels).'
        ) as message
    from {{ ref('labels') }}
    where is_left_out
    union all
    select
        database_id,
        task_id,
        concat(
            'Most deaths in the risk window come long after observation ends, and count as ',
            'leaving alive. If observation ends because people are dying, raise death_grace_days.'
        ) as message
    from deaths
    where n_missed > greatest(n_counted, 20)
    union all
    select
        database_id,
        task_id,
        concat(message, '.') as message
    from {{ ref('int_task_lookaheads') }}
    union all
    select
        database_id,
        task_id,
        concat(message, '.') as message
    from {{ ref('int_flat_giveaways') }}
)

select
    database_id,
    task_id,
    replace({{ joined_text('message', 'message') }}, '.; ', '. ') as caution
from findings
group by all
