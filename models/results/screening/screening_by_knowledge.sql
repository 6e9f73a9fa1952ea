with measured as (
    {{ unpack(ref('int_screening_evaluations'), 'by_knowledge') }}
)

{{ with_database('measured') }}
