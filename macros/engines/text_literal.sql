{% macro text_literal(text) -%}
    {{ return(adapter.dispatch('text_literal', 'phenorisk')(text | string)) }}
{%- endmacro %}

{% macro default__text_literal(text) -%}
    {{ return("'" ~ text | replace("'", "''") ~ "'") }}
{%- endmacro %}
