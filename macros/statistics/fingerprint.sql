{# An aggregate over `labels`. It changes with the people, their labels or their split, whatever their
   order, and cannot be turned back into them. #}
{% macro labels_fingerprint() -%}
    {%- set text = "concat_ws(' ', person_id, index_date, has_outcome, is_test)" -%}
    md5(cast(sum(cast({{ from_hex('substr(md5(' ~ text ~ '), 1, 9)') }} as decimal(18, 0))) as string))
{%- endmacro %}
