with sizes as (
    {{ listed_setting('curve_sizes', 'set_size') }}
)

select
    statuses.database_id,
    statuses.task_id,
    settings.min_predictor_people,
    (select coalesce(max(sizes.set_size), 0) from sizes) as set_size
from {{ ref('int_task_statuses') }} as statuses
cross join {{ ref('stg_settings') }} as settings
where
    statuses.status = 'ok'
    and statuses.part = 'study'
    and not statuses.is_held_out
    and not settings.is_applying_saved_models
