{# A sum of doubles depends on the order of its rows; a sum of decimals does not. #}
{% macro exact_sum(value) -%}
    cast(sum(cast({{ value }} as decimal(28, 16))) as double)
{%- endmacro %}
