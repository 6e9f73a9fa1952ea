{{ config(materialized='one_step_view') }}

select
    database_id,
    person_id,
    has_outcome as has_diabetes,
    is_test,
    refit_fold,
    draw
from {{ ref('labels') }}
where task_id = 'diabetes_screening'
