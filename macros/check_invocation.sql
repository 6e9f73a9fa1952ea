{# Runs first, and refuses two slips that would otherwise pass in silence. #}
{% macro check_invocation() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% set settings = graph.nodes['model.phenorisk.stg_settings'].columns %}
        {% for name in invocation_args_dict.get('vars') or {} if name not in settings and project_name == 'phenorisk' %}
            {% do stop_with(['Unknown setting ' ~ name ~ '; the settings are ' ~ settings | join(', ')]) %}
        {% endfor %}

        {% set node = graph.nodes['model.phenorisk.build_inputs'] %}
        {% set earlier = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% set is_ours_selected = '.phenorisk.' in selected_resources | reject('eq', node.unique_id) | join(' ') %}
        {% if earlier and is_ours_selected and node.unique_id not in selected_resources %}
            {% set query = 'select origin from %s order by origin' %}
            {% if run_query(query % earlier).columns[0].values() != run_query(query % graph.sources['source.phenorisk.omop.inputs'].relation_name).columns[0].values() %}
                {% do stop_with([
                    'The tables here were built from other databases. Set PHENORISK_CDM as it was, '
                    ~ 'or build from the start, as --select +TABLE does'
                ]) %}
            {% endif %}
        {% endif %}
    {% endif %}
{% endmacro %}
