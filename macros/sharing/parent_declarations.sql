{# JSON: for each table that a model reads, what its YAML says of it and of its columns. #}
{% macro parent_declarations(node_id) -%}
    {%- set tables = {} -%}
    {%- for parent in (graph.nodes[node_id].depends_on.nodes if execute else []) -%}
        {%- set node = graph.nodes[parent] -%}
        {%- do tables.update({node.name: {'description': node.description, 'table': node.config.meta, 'rules': declared_rules(node)}}) -%}
    {%- endfor -%}
    {{ text_literal(tojson(tables)) }}
{%- endmacro %}
