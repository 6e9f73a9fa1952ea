with candidates as (
    {{ unpack(ref('fits'), 'candidates', 'database_id, task_id, design_id') }}
)

{{ with_database('candidates') }}
