{% set columns = 'database_id, task_id, design_id, algorithm, predictor_kind, state, threshold' %}

with fitted as (
    select
        {{ columns }},
        stage,
        status,
        terms,
        -- A refit has seen more labels, so it is the one to keep where there is one.
        row_number() over (
            partition by database_id, task_id, design_id order by status = 'ok' desc, stage asc
        ) = 1 as is_kept,
        true as is_sole
    from {{ ref('fits') }}
)

{{ with_database('fitted') }}
union all
select
    {{ columns }},
    'saved' as stage,
    'ok' as status,
    null as terms,
    true as is_kept,
    count(*) over (partition by task_id, design_id) = 1 as is_sole,
    is_synthetic
from {{ source('omop', 'saved_models') }}
