{# Seeds list several values in one cell, separated by spaces. #}
{% macro is_listed(value, list) -%}
    contains(' ' || {{ list }} || ' ', ' ' || cast({{ value }} as string) || ' ')
{%- endmacro %}
