with saved as (
    select
        models,
        count(*) over () as n_saved
    from {{ ref('int_screening_models') }}
    where is_saved
)

select
    database_id,
    stage,
    models
from {{ ref('int_screening_fits') }}
where status = 'ok'
union all
-- A patient gets one risk from each kind of model, so several saved files can only be validated.
select
    inputs.database_id,
    'saved' as stage,
    saved.models
from {{ source('omop', 'inputs') }} as inputs
cross join saved
where saved.n_saved = 1
