with measured as (
    {{ unpack(ref('int_screening_evaluations'), 'revealed') }}
)

{{ with_database('measured') }}
