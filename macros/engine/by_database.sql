{# A model marked `by_database: true` is built in passes, so that its joins hold no more than the
   largest database has. A pass keeps only its own databases' rows of the result, and sees only theirs
   in `stg_omop__events` and wherever the model reads `this_pass(relation)`. A model whose every row
   comes from such records needs no `database_id`, and is marked `by_database: from_records`. #}
{% macro create_by_database(target) %}
    {%- for batch in database_batches() %}
        set variable databases_of_pass = [{{ batch | join(', ') }}];
        {{ 'create or replace table %s as' % target if loop.first else 'insert into %s' % target }}
        select * from ({{ '\n' ~ compiled_code ~ '\n' }})
        {%- if config.meta_get('by_database') != 'from_records' %} where database_id in ({{ batch | join(', ') }}){% endif %};
    {%- endfor %}
    reset variable databases_of_pass;
{% endmacro %}

{# Lists of quoted ids. Small databases go together, since each pass is planned afresh. #}
{% macro database_batches() %}
    {% set sizes = run_query('select database_id, n_rows from cdm.main.input_sizes order by n_rows desc, 1') %}
    {% set batches = [] %}
    {% set room = namespace(rows=-1) %}
    {% for database_id, n_rows in sizes.rows %}
        {% if n_rows > room.rows %}
            {% do batches.append([]) %}
            {% set room.rows = [sizes.rows[0][1], var('rows_per_pass', 5000000)] | max %}
        {% endif %}
        {% do batches[-1].append(text_literal(database_id)) %}
        {% set room.rows = room.rows - n_rows %}
    {% endfor %}
    {{ return(batches or [["''"]]) }}
{% endmacro %}

{% macro this_pass(relation) -%}
    {{ return(adapter.dispatch('this_pass', 'phenorisk')(relation)) }}
{%- endmacro %}

{% macro default__this_pass(relation) -%}
    (select * from {{ relation }} where coalesce(list_contains(getvariable('databases_of_pass'), database_id), true))
{%- endmacro %}

{% macro spark__this_pass(relation) -%}
    {{ relation }}
{%- endmacro %}
