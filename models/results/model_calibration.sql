with bins as (
    select
        *,
        n_outcomes / n_people as observed_risk,
        {{ share_interval('observed_risk', 'n_outcomes', 'n_people') }}
    from ({{ assessed('calibration') }}) as listed
)

{{ with_database('bins') }}
