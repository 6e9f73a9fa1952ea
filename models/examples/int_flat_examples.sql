{{ config(materialized='one_step_view') }}

-- depends_on: {{ ref('build_inputs') }}
-- depends_on: {{ ref('int_flat_problems') }}

select
    'screening' as database_id,
    'diabetes_screening' as task_id,
    person_id,
    person_id as unit_id,
    diabetes as has_outcome,
    false as has_died,
    cast(null as bigint) as days_at_risk,
    cast(null as bigint) as window_days,
    cast(null as integer) as age,
    'unknown' as sex
from {{ source('omop', 'screening_patients') }}
where {{ runs('screening') }}
