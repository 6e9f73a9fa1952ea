{# The ids of these nodes, and of every model and seed that they are built from. #}
{% macro with_ancestors(node_ids) -%}
    {%- set needed = node_ids | list -%}
    {%- for position in range(graph.nodes | length if execute else 0) if position < needed | length -%}
        {%- for parent in graph.nodes[needed[position]].depends_on.get('nodes', []) -%}
            {%- do needed.append(parent) if parent in graph.nodes and parent not in needed -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ return(needed) }}
{%- endmacro %}
