{# `python/phenorisk/spark/shared_ctes.py` acts on this. #}
{% macro once() -%}
    {{ '/* once */' if on_spark() }}
{%- endmacro %}
