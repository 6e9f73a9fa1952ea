{% set keys = 'database_id, task_id, design_id, sample' %}

with in_training as (
    select * from {{ ref('int_other_assessments') }}
    where sample = 'train'
),

metrics as (
    {{ unpack(ref('int_assessments'), 'metrics', keys) }}
    union all
    {{ unpack('in_training', 'metrics', keys) }}
)

{{ with_database('metrics') }}
