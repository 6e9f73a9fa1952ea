{% set columns =
    'database_id, task_id, design_id, algorithm, predictor_kind, intercept, predictors, booster'
%}

select
    {{ columns }},
    status,
    false as is_saved
from {{ ref('fits') }}
union all
select
    {{ columns }},
    'ok' as status,
    true as is_saved
from {{ source('omop', 'saved_models') }}
where algorithm != 'screening'
