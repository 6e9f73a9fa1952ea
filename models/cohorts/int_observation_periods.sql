-- depends_on: {{ ref('build_inputs') }}

with valid as (
    select
        database_id,
        person_id,
        observation_period_start_date as start_date,
        observation_period_end_date as end_date
    from {{ source('omop', 'observation_period') }}
    where
        person_id is not null
        and observation_period_start_date <= observation_period_end_date
)

{{ merge_spans('valid', 'database_id, person_id', 0) }}
