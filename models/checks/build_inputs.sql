{{ config(post_hook='{{ adopt_inputs() }}') }}

select * from {{ source('omop', 'inputs') }}
