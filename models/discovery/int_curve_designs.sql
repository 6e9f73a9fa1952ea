with sizes as (
    {{ listed_setting('curve_sizes', 'set_size') }}
    union
    select 0 as set_size
),

sets as (
    select
        sizes.set_size,
        count(*) as n_learned,
        {{ sorted_list('learned.predictor_id') }} as predictor_ids
    from sizes
    inner join {{ ref('int_learned_order') }} as learned
        on sizes.set_size >= learned.rank
    group by all
)

select
    statuses.database_id,
    statuses.task_id,
    concat('learned_', sizes.set_size) as design_id,
    sizes.set_size,
    coalesce(sets.n_learned, 0) as n_predictors,
    'lasso' as algorithm,
    'both' as predictor_kind,
    sets.predictor_ids,
    settings.min_predictor_people,
    settings.min_cell_count,
    case
        when statuses.status = 'ok' and sizes.set_size > 0 and sets.set_size is null
            then 'no set was learned, as no discovery database has a task that can be fitted'
        else statuses.status
    end as status
from {{ ref('int_task_statuses') }} as statuses
inner join {{ source('omop', 'databases') }} as databases
    on statuses.database_id = databases.database_id
cross join sizes
cross join {{ ref('stg_settings') }} as settings
left join sets
    on sizes.set_size = sets.set_size
-- The sweep has seen the test people of every other database.
where databases.is_held_out and not settings.is_applying_saved_models
