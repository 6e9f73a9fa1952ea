with steps as (
    {{ assessed('thresholds') }}
)

{{ with_database('steps') }}
