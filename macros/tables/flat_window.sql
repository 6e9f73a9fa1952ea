{# A flat table's time has any unit, so its "days" are this many equal parts of the horizon. #}
{% macro flat_window() -%}
    100000
{%- endmacro %}
