{% macro external_assessments() -%}
    select * from {{ ref('int_external_assessments') }}
    union all
    select * from {{ ref('int_screening_external') }}
{%- endmacro %}
