with measured as (
    {{ unpack(ref('int_screening_evaluations'), 'hidden') }}
)

{{ with_database('measured') }}
