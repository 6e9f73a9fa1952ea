{% macro once() -%}
    {{ return(adapter.dispatch('once', 'phenorisk')()) }}
{%- endmacro %}

{% macro default__once() %}{% endmacro %}

{# `python/phenorisk/spark/shared_ctes.py` acts on this. #}
{% macro spark__once() -%}
    /* once */
{%- endmacro %}
