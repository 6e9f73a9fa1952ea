with included as (
    select
        database_id,
        task_id,
        person_id,
        index_date,
        outcome_date is not null as has_outcome
    from {{ this_pass(ref('task_candidates')) }}
    where excluded_at_step is null
),

split as (
    {{ split_people('included', 'database_id, task_id') }}
)

select
    database_id,
    task_id,
    person_id,
    index_date,
    has_outcome,
    is_test,
    fold,
    draw
from split
