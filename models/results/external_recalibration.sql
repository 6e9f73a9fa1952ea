with assessments as (
    {{ external_assessments() }}
),

updates as (
    {{ unpack(
        'assessments', 'recalibrations', 'development_database_id, database_id, task_id, design_id'
    ) }}
)

{{ with_both_databases('updates') }}
