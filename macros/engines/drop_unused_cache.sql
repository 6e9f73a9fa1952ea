{% macro drop_unused_cache() -%}
    {{ return(adapter.dispatch('drop_unused_cache', 'phenorisk')()) }}
{%- endmacro %}

{% macro spark__drop_unused_cache() -%}
    {%- do adapter.drop_unused_cache() -%}
{%- endmacro %}

{% macro duckdb__drop_unused_cache() -%}
    select drop_unused_cache()
{%- endmacro %}
