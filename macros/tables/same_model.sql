{% macro same_model(left, right) -%}
    {{ left }}.database_id = {{ right }}.database_id
    and {{ left }}.task_id = {{ right }}.task_id
    and {{ left }}.design_id = {{ right }}.design_id
{%- endmacro %}
