with listed as (
    select
        database_id,
        task_id,
        design_id,
        {{ explode('candidates') }} as item
    from {{ ref('fits') }}
),

candidates as (
    select
        database_id,
        task_id,
        design_id,
        listed.item.penalty,
        listed.item.max_depth,
        listed.item.learning_rate,
        listed.item.n_trees,
        listed.item.loss as held_out_log_loss,
        listed.item.is_chosen
    from listed
)

{{ with_database('candidates') }}
