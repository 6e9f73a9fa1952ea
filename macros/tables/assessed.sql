{# One part of the assessments of the study's and the screening models, in their own databases. #}
{% macro assessed(part, keys='database_id, task_id, design_id') -%}
    {{ unpack(ref('int_assessments'), part, keys) }}
    union all
    {{ unpack(ref('int_screening_assessments'), part, keys) }}
{%- endmacro %}
