{{ config(materialized='one_step_view') }}

select * from {{ ref('int_screening_cdm_values') }}
union all
select
    'screening' as database_id,
    *
from {{ source('omop', 'screening_values') }}
