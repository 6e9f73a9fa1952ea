{# Training waits for these cohorts alone. #}
{% macro task_cohort_ids() -%}
    select target_id as cohort_id from {{ definitions('tasks') }}
    union
    select outcome_id as cohort_id from {{ definitions('tasks') }}
{%- endmacro %}

{% macro screening_cohort_ids() -%}
    select screening_entry_cohort_id as cohort_id from {{ ref('stg_settings') }}
    union
    select screening_diagnosis_cohort_id as cohort_id from {{ ref('stg_settings') }}
{%- endmacro %}
