with steps as (
    {{ unpack(ref('int_assessments'), 'thresholds', 'database_id, task_id, design_id') }}
)

{{ with_database('steps') }}
