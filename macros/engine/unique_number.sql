{% macro unique_number(keys) -%}
    {{ return(adapter.dispatch('unique_number', 'phenorisk')(keys)) }}
{%- endmacro %}

{% macro default__unique_number(keys) -%}
    cast(row_number() over (order by {{ keys }}) as integer)
{%- endmacro %}

{# Numbering in one order would put every row on one executor. #}
{% macro spark__unique_number(keys) -%}
    {%- set bucket = 'pmod(xxhash64(' ~ keys ~ '), 1024)' -%}
    cast(row_number() over (partition by {{ bucket }} order by {{ keys }}) * 1024 + {{ bucket }} as integer)
{%- endmacro %}
