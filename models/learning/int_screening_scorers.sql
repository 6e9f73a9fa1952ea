with saved as (
    select
        models,
        is_synthetic,
        count(*) over () as n_saved
    from {{ source('omop', 'saved_models') }}
    where algorithm = 'screening'
),

fitted as (
    select
        database_id,
        stage,
        models
    from {{ ref('int_screening_fits') }}
    where status = 'ok'
)

{{ with_database('fitted') }}
union all
-- A patient gets one risk from each kind of model, so several saved files can only be validated.
select
    inputs.database_id,
    'saved' as stage,
    saved.models,
    inputs.is_synthetic or saved.is_synthetic as is_synthetic
from {{ source('omop', 'inputs') }} as inputs
cross join saved
where saved.n_saved = 1
