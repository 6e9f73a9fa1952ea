{# JSON: for each table that a model reads, its description and those of its columns. #}
{% macro parent_descriptions(node_id) -%}
    {%- set tables = {} -%}
    {%- for parent in (graph.nodes[node_id].depends_on.nodes if execute else []) -%}
        {%- set node = graph.nodes[parent] -%}
        {%- set texts = node.columns.values() | map(attribute='description') -%}
        {%- do tables.update({node.name: [node.description, dict(zip(node.columns, texts))]}) -%}
    {%- endfor -%}
    {{ text_literal(tojson(tables)) }}
{%- endmacro %}
