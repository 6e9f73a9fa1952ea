with bins as (
    {{ unpack(ref('int_assessments'), 'calibration', 'database_id, task_id, design_id') }}
)

{{ with_database('bins') }}
