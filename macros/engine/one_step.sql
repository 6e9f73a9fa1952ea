{# dbt's `table` and `view` take about ten statements to swap a relation in and describe it, which
   adds much to a small build. DuckDB can replace one in a single transaction. #}
{% materialization one_step_table, adapter='duckdb' %}
    {{ return(dbt.materialization_table_duckdb() if needs_dbts_own() else replace_in_one_step('table', compiled_code)) }}
{% endmaterialization %}

{% materialization one_step_view, adapter='duckdb' %}
    {{ return(dbt.materialization_view_default() if needs_dbts_own() else replace_in_one_step('view', compiled_code)) }}
{% endmaterialization %}

{% macro needs_dbts_own() %}
    {{ return(config.get('contract').enforced or config.get('grants') or config.get('indexes') or config.get('sql_header')) }}
{% endmacro %}

{% macro replace_in_one_step(type, query) %}
    {%- set target = this.incorporate(type=type) -%}
    {%- set existing = load_cached_relation(this) -%}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% if existing and existing.type != type %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}

    {% call statement('main') %}
        {%- if type == 'table' and config.meta_get('by_database') %}
            {{ create_by_database(target) }}
        {%- else %}
            create or replace {{ type }} {{ target }} as ({{ '\n' ~ query ~ '\n' }});
        {%- endif %}
        comment on {{ type }} {{ target }} is {{ text_literal(model.description) }};
        {%- for column in model.columns.values() %}
            comment on column {{ target }}.{{ adapter.quote(column.name) }} is {{ text_literal(column.description) }};
        {%- endfor %}
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [target]}) }}
{% endmacro %}
