with judged as (
    select * from {{ ref('fits') }}
    where stage = 'train'
)

{{ with_database(unpack('judged', 'candidates', 'database_id, task_id, design_id')) }}
