with listed as (
    {{ unpack(ref('int_assessments'), 'differences', 'database_id, task_id, design_id') }}
    {% if runs('screening') %}
        union all
        {{ unpack(ref('int_screening_evaluations'), 'differences', 'database_id, task_id') }}
    {% endif %}
),

differences as (
    select
        listed.*,
        listed.lower > -settings.auroc_margin as is_as_good
    from listed
    cross join {{ ref('stg_settings') }} as settings
)

{{ with_database('differences') }}
