with differences as (
    select
        listed.*,
        listed.lower > -settings.auroc_margin as is_as_good
    from ({{ assessed('differences') }}) as listed
    cross join {{ ref('stg_settings') }} as settings
)

{{ with_database('differences') }}
