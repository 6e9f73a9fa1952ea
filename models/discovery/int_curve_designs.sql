with sizes as (
    {{ listed_setting('curve_sizes', 'set_size') }}
    union
    select 0 as set_size
),

sets as (
    select
        sizes.set_size,
        count(learned.rank) as n_learned,
        {{ joined_text('learned.predictor_id', 'learned.predictor_id') }} as predictor_ids
    from sizes
    left join {{ ref('int_learned_order') }} as learned
        on sizes.set_size >= learned.rank
    group by all
)

select
    statuses.database_id,
    statuses.task_id,
    concat('learned_', sets.set_size) as design_id,
    sets.set_size,
    sets.n_learned as n_predictors,
    'lasso' as algorithm,
    'both' as predictor_kind,
    'train' as stage,
    coalesce(sets.predictor_ids, '') as predictor_ids,
    {{ fit_settings() }},
    case
        when statuses.status = 'ok' and sets.set_size > 0 and sets.n_learned = 0
            then 'no set was learned, as no discovery database has a task that can be fitted'
        else statuses.status
    end as status
from {{ ref('int_task_statuses') }} as statuses
cross join sets
cross join {{ ref('stg_settings') }} as settings
-- The sweep has seen the test people of every other database.
where statuses.is_held_out and statuses.part = 'study' and not settings.is_applying_saved_models
