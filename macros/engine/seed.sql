{# dbt's own loader guesses types and needs every column. This one reads the project's seeds as a
   spreadsheet saves them, into the columns and types that their YAML declares. #}
{% materialization seed, adapter='duckdb' %}
    {%- set types = phenorisk.seed_types(model) -%}
    {% if model.package_name != 'phenorisk' or not types %}
        {{ return(dbt.materialization_seed_default()) }}
    {% endif %}

    {% do phenorisk.ask_python('stage_seed', name=model.name, path=adapter.get_seed_file_path(model), types=types) %}
    {% do store_result('agate_table', response='OK') %}
    {{ return(phenorisk.replace_in_one_step('table', 'from cdm.' ~ adapter.quote('seed_' ~ model.name))) }}
{% endmaterialization %}

{% macro seed_types(seed) %}
    {%- set typed = seed.columns.values() | selectattr('data_type') | list -%}
    {{ return(dict(zip(typed | map(attribute='name'), typed | map(attribute='data_type')))) }}
{% endmacro %}
