{% macro sorted_list(value) -%}
    {{ return(adapter.dispatch('sorted_list', 'phenorisk')(value)) }}
{%- endmacro %}

{% macro default__sorted_list(value) -%}
    list_sort(array_agg({{ value }}))
{%- endmacro %}

{% macro spark__sorted_list(value) -%}
    array_sort(array_agg({{ value }}))
{%- endmacro %}
