{# Training waits for these cohorts alone. #}
{% macro task_cohort_ids() -%}
    select target_id as cohort_id from {{ ref('tasks') }}
    union
    select outcome_id as cohort_id from {{ ref('tasks') }}
{%- endmacro %}
