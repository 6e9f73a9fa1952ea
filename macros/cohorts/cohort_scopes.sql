{# Training waits for these cohorts alone. #}
{% macro task_cohort_ids() -%}
    select cohort_id from {{ ref('int_task_cohort_sources') }}
    {%- if runs('screening') %}
        union
        {{ screening_cohort_ids() }}
    {%- endif %}
{%- endmacro %}

{% macro screening_cohort_ids() -%}
    select screening_entry_cohort_id as cohort_id from {{ ref('stg_settings') }}
    union
    select screening_diagnosis_cohort_id as cohort_id from {{ ref('stg_settings') }}
{%- endmacro %}
