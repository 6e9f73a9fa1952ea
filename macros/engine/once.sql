{# In `name as once() (...)`: the CTE is read many times, so it must be computed only once. #}
{% macro once() -%}
    {{ return(adapter.dispatch('once', 'phenorisk')()) }}
{%- endmacro %}

{% macro default__once() -%}
{%- endmacro %}

{# `python/phenorisk/spark/shared_ctes.py` acts on this. #}
{% macro spark__once() -%}
    /* once */
{%- endmacro %}
