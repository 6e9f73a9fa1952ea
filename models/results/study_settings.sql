-- depends_on: {{ ref('build_inputs') }}

select * from {{ ref('stg_settings') }}
