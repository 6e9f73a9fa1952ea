{{ config(materialized='one_step_view') }}

select * from {{ ref('int_cdm_features') }}
union all
select * from {{ ref('int_flat_features') }}
where database_id = 'screening'
