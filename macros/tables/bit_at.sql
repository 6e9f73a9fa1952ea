{% macro bit_at(position) -%}
    (cast(1 as bigint) << cast({{ position }} as integer))
{%- endmacro %}
