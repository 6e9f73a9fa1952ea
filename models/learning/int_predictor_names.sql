with used as (
    select
        database_id,
        predictor_id
    from ({{ unpack(ref('int_models'), 'predictors') }}) as listed
    union
    select
        database_id,
        'intercept' as predictor_id
    from {{ ref('int_models') }}
)

select
    database_id as development_database_id,
    predictor_id,
    predictor_name
from ({{ with_predictor_names('used') }}) as named
