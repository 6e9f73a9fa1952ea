with steps as (
    {{ unpack(ref('int_screening_evaluations'), 'roc') }}
),

points as (
    select
        steps.database_id,
        steps.model_id,
        steps.threshold,
        {{ screening_rates('steps') }}
    from steps
)

{{ with_database('points') }}
