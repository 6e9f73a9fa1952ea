{% macro from_hex(text) -%}
    {{ return(adapter.dispatch('from_hex', 'phenorisk')(text)) }}
{%- endmacro %}

{% macro default__from_hex(text) -%}
    cast('0x' || {{ text }} as bigint)
{%- endmacro %}

{% macro spark__from_hex(text) -%}
    cast(conv({{ text }}, 16, 10) as bigint)
{%- endmacro %}
