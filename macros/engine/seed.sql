{# dbt's own loader guesses types and needs every column. This one reads the project's seeds as a
   spreadsheet saves them, into the columns and types that their YAML declares. #}
{% materialization seed, adapter='duckdb' %}
    {%- set types = phenorisk.seed_types(model) -%}
    {% if model.package_name != 'phenorisk' or not types %}
        {{ return(dbt.materialization_seed_default()) }}
    {% endif %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {%- set arguments = [model.name, adapter.get_seed_file_path(model), tojson(types)] -%}
    {% set staged %}select stage_seed({% for each in arguments %}{{ text_literal(each) }}{{ ', ' if not loop.last }}{% endfor %}){% endset %}
    {% do stop_with(run_query(staged).columns[0].values() | select | list) %}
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
    {%- set types = {} -%}
    {%- for column in seed.columns.values() if column.data_type -%}
        {%- do types.update({column.name: column.data_type}) -%}
    {%- endfor -%}
    {{ return(types) }}
{% endmacro %}
