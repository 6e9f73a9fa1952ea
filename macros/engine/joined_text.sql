{% macro joined_text(text, order) -%}
    {{ return(adapter.dispatch('joined_text', 'phenorisk')(text, order)) }}
{%- endmacro %}

{% macro default__joined_text(text, order) -%}
    string_agg({{ text }}, '; ' order by {{ order }})
{%- endmacro %}

{% macro spark__joined_text(text, order) -%}
    listagg({{ text }}, '; ') within group (order by {{ order.split(',') | join(' nulls last,') }} nulls last)
{%- endmacro %}
