{# dbt's own loader guesses types and needs every column. This one reads the project's seeds as a
   spreadsheet saves them, into the columns and types that their YAML declares. #}
{% materialization seed, adapter='duckdb' %}
    {%- set types = phenorisk.seed_types(model) -%}
    {% if model.package_name != 'phenorisk' or not types %}
        {{ return(dbt.materialization_seed_default()) }}
    {% endif %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% do phenorisk.ask_python('stage_seed', name=model.name, path=adapter.get_seed_file_path(model), types=types) %}
    {% call statement('main') %}
        create or replace table {{ this }} as select * from cdm.{{ adapter.quote('seed_' ~ model.name) }}
    {% endcall %}
    {% do store_result('agate_table', response='OK') %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}

{% macro seed_types(seed) %}
    {%- set typed = seed.columns.values() | selectattr('data_type') | list -%}
    {{ return(dict(zip(typed | map(attribute='name'), typed | map(attribute='data_type')))) }}
{% endmacro %}
