{% macro host_model_names() %}
    {% set names = var('cdm_models', none) or [] %}
    {% if names is not sequence or names is string or names is mapping %}
        {% do exceptions.raise_compiler_error('Setting cdm_models must list models, as in [person, observation_period]') %}
    {% endif %}
    {{ return(names) }}
{% endmacro %}

{# Every model that reads the CDM must come after one that calls this. #}
{% macro after_host_models() %}
    {% do ref('stg_host_models') if not execute and host_model_names() %}
{% endmacro %}

{% macro mount_host_models() %}
    {% if execute %}
        {% set relations = {} %}
        {% for id in graph.nodes['model.phenorisk.stg_host_models'].depends_on.nodes %}
            {% do relations.update({graph.nodes[id].name: graph.nodes[id].relation_name}) %}
        {% endfor %}
        {% do ask_python('mount_host_models', relations=relations) %}
    {% endif %}
{% endmacro %}
