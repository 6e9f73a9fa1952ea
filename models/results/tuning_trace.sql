with judged as (
    select * from {{ ref('fits') }}
    where stage = 'train'
),

candidates as (
    {{ unpack('judged', 'candidates', 'database_id, task_id, design_id') }}
)

{{ with_database('candidates') }}
