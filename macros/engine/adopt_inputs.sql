{% macro adopt_inputs() -%}
    {{ return(adapter.dispatch('adopt_inputs', 'phenorisk')(project_name == 'phenorisk')) }}
{%- endmacro %}

{% macro spark__adopt_inputs(is_study_folder) -%}
    {%- do adapter.adopt_inputs(is_study_folder) -%}
{%- endmacro %}

{% macro duckdb__adopt_inputs(is_study_folder) -%}
    select adopt_inputs({{ is_study_folder }})
{%- endmacro %}
