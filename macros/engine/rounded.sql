{% macro rounded(value, digits) -%}
    {{ return(adapter.dispatch('rounded', 'phenorisk')(value, digits)) }}
{%- endmacro %}

{% macro default__rounded(value, digits) -%}
    round({{ value }}, {{ digits }})
{%- endmacro %}

{# Spark rounds a double's shortest decimal spelling, so some halves would go the other way. #}
{% macro spark__rounded(value, digits) -%}
    round(({{ value }}) * 1e{{ digits }}) / 1e{{ digits }}
{%- endmacro %}
