{{ config(materialized='one_step_table') }}
{{ after_host_models() }}

select * from {{ source('omop', 'saved_definitions') }}
