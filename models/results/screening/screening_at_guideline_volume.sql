with measured as (
    {{ unpack(ref('int_screening_evaluations'), 'at_volume') }}
)

{{ with_database('measured') }}
