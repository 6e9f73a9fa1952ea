{# An aggregate: a hash of the rows' values, whatever their order. #}
{% macro fingerprint(columns) -%}
    md5(cast(sum(cast({{ from_hex("substr(md5(concat_ws(' ', " ~ columns ~ ")), 1, 9)") }} as decimal(18, 0))) as string))
{%- endmacro %}
