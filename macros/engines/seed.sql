{# dbt's own loader guesses types and needs every column. This one reads a seed as a spreadsheet
   saves it, into the columns and types that its YAML declares. #}
{% materialization seed, adapter='duckdb' %}
    {%- set types = {} -%}
    {%- for column in model.columns.values() if column.data_type -%}
        {%- do types.update({column.name: column.data_type}) -%}
    {%- endfor -%}
    {%- set path = adapter.get_seed_file_path(model) -%}
    {%- set rows = 'cdm.' ~ adapter.quote('seed_' ~ model.name) if types else 'read_csv(' ~ text_literal(path) ~ ')' -%}

    {% if types %}
        {%- set arguments = [text_literal(model.name), text_literal(path), text_literal(tojson(types))] -%}
        {% do stop_with(run_query('select stage_seed(' ~ arguments | join(', ') ~ ')').columns[0].values() | select | list) %}
    {% endif %}

    {% call statement('main') %}
        create or replace table {{ this }} as select * from {{ rows }}
    {% endcall %}
    {% do store_result('agate_table', response='OK') %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}
