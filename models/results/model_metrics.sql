with metrics as (
    {{ assessed('metrics', 'database_id, task_id, design_id, sample') }}
)

{{ with_database('metrics') }}
