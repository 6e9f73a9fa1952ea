{# What `refusal` in `python/phenorisk/invocation.py` has against a command; blank if nothing. #}
{% macro refusal(request) -%}
    {{ return(adapter.dispatch('refusal', 'phenorisk')(request)) }}
{%- endmacro %}

{% macro spark__refusal(request) -%}
    {{ return(adapter.refusal(request)) }}
{%- endmacro %}

{% macro duckdb__refusal(request) -%}
    {{ return(run_query('select refusal(' ~ text_literal(tojson(request)) ~ ')')[0][0]) }}
{%- endmacro %}
