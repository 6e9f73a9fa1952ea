{{ config(materialized='one_step_view') }}

select item.*
from (
    select {{ explode('assessments') }} as item from {{ ref('int_screening_evaluations') }}
) as packed
