with bins as (
    {{ assessed('calibration') }}
)

{{ with_database('bins') }}
