{# An aggregate: a hash of the rows' values, whatever their order. #}
{% macro fingerprint(columns) -%}
    md5(cast(sum({{ from_hex("substr(md5(concat_ws(' ', " ~ columns ~ ")), 1, 9)") }}) as string))
{%- endmacro %}
