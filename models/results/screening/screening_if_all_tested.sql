with measured as (
    {{ unpack(ref('int_screening_evaluations'), 'if_all_tested') }}
)

{{ with_database('measured') }}
