-- The refit has seen more labels, so it is the one to keep where there is one.
select
    database_id,
    max_by(models, stage = 'refit') as models,
    false as is_saved
from {{ ref('int_screening_fits') }}
where status = 'ok'
group by all
union all
select
    database_id,
    models,
    true as is_saved
from {{ source('omop', 'saved_models') }}
where algorithm = 'screening'
