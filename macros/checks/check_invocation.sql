{% macro check_invocation() %}
    {% set ours = [] %}
    {% for each in selected_resources if each.startswith('model.phenorisk.') %}
        {% do ours.append(each) %}
    {% endfor %}
    {% if execute and flags.WHICH in ('build', 'run') and ours %}
        {% set settings = graph.nodes['model.phenorisk.stg_settings'].columns | list %}
        {% do ask_python('check_command', settings=settings, seeds=seeds_left_unloaded(ours)) %}
        {% do check_same_origin('build_inputs', 'inputs', ours) %}
        {% do check_same_origin('stg_saved_definitions', 'saved_definitions', ours) %}
        {% if 'model.phenorisk.stg_host_models' in unselected_ancestors(ours, 'model') %}
            {% do mount_host_models() %}
        {% endif %}
    {% endif %}
{% endmacro %}

{% macro seeds_left_unloaded(model_ids) %}
    {% set seeds = [] %}
    {% for each in unselected_ancestors(model_ids, 'seed') %}
        {% set seed = graph.nodes[each] %}
        {% do seeds.append({
            'path': seed.root_path ~ '/' ~ seed.original_file_path,
            'relation': seed.relation_name,
            'types': seed_types(seed),
        }) %}
    {% endfor %}
    {{ return(seeds | selectattr('types') | list) }}
{% endmacro %}

{# A partial build must have the inputs that the model `record` took from its source last time. #}
{% macro check_same_origin(record, source_name, model_ids) %}
    {% set node = graph.nodes['model.phenorisk.' ~ record] %}
    {% set earlier = adapter.get_relation(node.database, node.schema, node.alias) %}
    {% if earlier and unselected_ancestors(model_ids + [node.unique_id], 'model') %}
        {% set query = 'select distinct origin from %s order by origin' %}
        {% set now = graph.sources['source.phenorisk.omop.' ~ source_name].relation_name %}
        {% if run_query(query % earlier).columns[0].values() != run_query(query % now).columns[0].values() %}
            {% do stop_with(
                'The tables here were built from other databases or saved models. Set PHENORISK_CDM '
                ~ 'and PHENORISK_MODELS as they were, or build from the start, as --select +TABLE does'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
