{# JSON: where each of these tables is, and what its YAML says of it and of its columns. #}
{% macro declarations_of(names) -%}
    {%- set tables = {} -%}
    {%- for name in names if execute -%}
        {%- set node = graph.nodes['model.phenorisk.' ~ name] -%}
        {%- do tables.update({name: {
            'relation': node.relation_name,
            'description': node.description,
            'table': node.config.meta,
            'rules': declared_rules(node),
        }}) -%}
    {%- endfor -%}
    {{ text_literal(tojson(tables)) }}
{%- endmacro %}
