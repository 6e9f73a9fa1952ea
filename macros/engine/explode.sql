{% macro explode(list) -%}
    {{ return(adapter.dispatch('explode', 'phenorisk')(list)) }}
{%- endmacro %}

{% macro default__explode(list) -%}
    unnest({{ list }})
{%- endmacro %}

{% macro spark__explode(list) -%}
    explode({{ list }})
{%- endmacro %}
