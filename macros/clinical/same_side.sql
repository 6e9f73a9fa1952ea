{% macro same_side(left, right) -%}
    {{ left }}.database_id = {{ right }}.database_id
    and {{ left }}.task_id = {{ right }}.task_id
    and {{ left }}.is_test = {{ right }}.is_test
{%- endmacro %}
