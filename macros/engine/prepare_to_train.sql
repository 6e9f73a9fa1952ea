{# The numerical libraries take seconds to load, which can pass while the SQL runs. #}
{% macro prepare_to_train() -%}
    {%- if execute and flags.WHICH in ('build', 'run') and 'model.phenorisk.fits' in selected_resources -%}
        {{ return(adapter.dispatch('prepare_to_train', 'phenorisk')()) }}
    {%- endif -%}
{%- endmacro %}

{% macro default__prepare_to_train() -%}
{%- endmacro %}

{% macro duckdb__prepare_to_train() -%}
    select prepare_to_train()
{%- endmacro %}
