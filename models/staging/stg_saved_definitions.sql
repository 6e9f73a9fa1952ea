{{ config(materialized='one_step_table') }}

select * from {{ source('omop', 'saved_definitions') }}
