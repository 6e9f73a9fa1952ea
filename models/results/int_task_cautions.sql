with findings as (
    select distinct
        database_id,
        task_id,
        concat(
            'At some ages no one is observed to the end of the window, so those people are left ',
            'out of the models and their figures.'
        ) as message
    from {{ ref('labels') }}
    where weight = 0 and not is_censored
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
