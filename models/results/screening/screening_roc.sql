with steps as (
    {{ unpack(ref('int_screening_evaluations'), 'roc') }}
)

{{ with_database('steps') }}
