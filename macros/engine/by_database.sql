{# A large model in which databases never meet is built a few at a time, so that its joins hold no
   more people than the largest database has. Each pass reads only those rows of the model's parents. #}
{% macro queries_by_database() %}
    {% set batches = database_batches() %}
    {% set queries = [] %}
    {% for batch in batches if batches | length > 1 %}
        {% set query = namespace(text=compiled_code) %}
        {% for id in model.depends_on.nodes if id in graph.nodes and 'database_id' in graph.nodes[id].columns %}
            {% set table = graph.nodes[id].relation_name %}
            {% set rows = '(select * from %s where database_id in (%s))' % (table, batch | join(', ')) %}
            {% set query.text = query.text | replace(table, rows) %}
        {% endfor %}
        {% do queries.append(query.text) %}
    {% endfor %}
    {{ return(queries or [compiled_code]) }}
{% endmacro %}

{# Lists of quoted ids. Small databases go together, since each pass is planned afresh. #}
{% macro database_batches() %}
    {% set sizes = run_query('select database_id, n_rows from cdm.main.input_sizes order by n_rows desc, 1') %}
    {% set batches = [] %}
    {% set room = namespace(rows=-1) %}
    {% for database_id, n_rows in sizes.rows %}
        {% if n_rows > room.rows %}
            {% do batches.append([]) %}
            {% set room.rows = [sizes.rows[0][1], 5000000] | max %}
        {% endif %}
        {% do batches[-1].append(text_literal(database_id)) %}
        {% set room.rows = room.rows - n_rows %}
    {% endfor %}
    {{ return(batches) }}
{% endmacro %}
