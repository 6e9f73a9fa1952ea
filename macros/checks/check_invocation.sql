{# Runs first, and refuses slips that would otherwise give wrong results in silence. #}
{% macro check_invocation() %}
    {% set ours = [] %}
    {% for each in selected_resources if each.startswith('model.phenorisk.') %}
        {% do ours.append(each) %}
    {% endfor %}
    {% if execute and flags.WHICH in ('build', 'run') and ours %}
        {% set request = {
            'vars': names_only(invocation_args_dict.get('vars') or {}),
            'settings': graph.nodes['model.phenorisk.stg_settings'].columns | list,
            'seeds': seeds_left_unloaded(ours),
        } %}
        {% do stop_with([refusal(request)] | select | list) %}
        {% do check_same_databases() %}
    {% endif %}
{% endmacro %}

{# The values of a host's vars may be secrets, and queries reach the log. #}
{% macro names_only(values) %}
    {% set names = {} %}
    {% for name, value in values.items() %}
        {% do names.update({name: names_only(value) if value is mapping else none}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{% macro seeds_left_unloaded(model_ids) %}
    {% set seeds = [] %}
    {% for each in with_ancestors(model_ids) if each.startswith('seed.phenorisk.') and each not in selected_resources %}
        {% set seed = graph.nodes[each] %}
        {% do seeds.append({
            'path': seed.root_path ~ '/' ~ seed.original_file_path,
            'relation': seed.relation_name,
            'types': seed_types(seed),
        }) %}
    {% endfor %}
    {{ return(seeds | selectattr('types') | list) }}
{% endmacro %}

{% macro check_same_databases() %}
    {% set node = graph.nodes['model.phenorisk.build_inputs'] %}
    {% set earlier = adapter.get_relation(node.database, node.schema, node.alias) %}
    {% if earlier and node.unique_id not in selected_resources %}
        {% set query = 'select origin from %s order by origin' %}
        {% set inputs = graph.sources['source.phenorisk.omop.inputs'].relation_name %}
        {% if run_query(query % earlier).columns[0].values() != run_query(query % inputs).columns[0].values() %}
            {% do stop_with([
                'The tables here were built from other databases. Set PHENORISK_CDM as it was, '
                ~ 'or build from the start, as --select +TABLE does'
            ]) %}
        {% endif %}
    {% endif %}
{% endmacro %}
