{# dbt's `table` and `view` take about ten statements to swap a relation in and describe it, which
   is most of a small build. DuckDB can replace one in a single transaction. #}
{% materialization one_step_table, adapter='duckdb' %}
    {{ return(replace_in_one_step('table')) }}
{% endmaterialization %}

{% materialization one_step_view, adapter='duckdb' %}
    {{ return(replace_in_one_step('view')) }}
{% endmaterialization %}

{% macro replace_in_one_step(type) %}
    {%- set target = this.incorporate(type=type) -%}
    {%- set existing = load_cached_relation(this) -%}
    {% if existing and existing.type != type %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}

    {% set queries = queries_by_database() if config.meta_get('by_database') else [compiled_code] %}
    {% call statement('main') %}
        {%- for query in queries %}
            {{ 'create or replace %s %s as' % (type, target) if loop.first else 'insert into %s' % target }}
            ({{ '\n' ~ query ~ '\n' }});
        {%- endfor %}
        comment on {{ type }} {{ target }} is {{ text_literal(model.description) }};
        {%- for column in model.columns.values() %}
            comment on column {{ target }}.{{ adapter.quote(column.name) }} is {{ text_literal(column.description) }};
        {%- endfor %}
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [target]}) }}
{% endmacro %}
