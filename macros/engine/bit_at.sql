{% macro bit_at(position) -%}
    {{ return(adapter.dispatch('bit_at', 'phenorisk')(position)) }}
{%- endmacro %}

{% macro default__bit_at(position) -%}
    (cast(1 as bigint) << cast({{ position }} as integer))
{%- endmacro %}
