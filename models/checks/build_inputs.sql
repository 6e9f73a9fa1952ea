{{ config(post_hook='{{ adopt_inputs() }}') }}
{{ after_host_models() }}

select * from {{ source('omop', 'inputs') }}
