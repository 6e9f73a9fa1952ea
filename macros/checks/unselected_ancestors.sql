{# This package's models or seeds that these nodes are built from, and that the command leaves out. #}
{% macro unselected_ancestors(node_ids, kind) -%}
    {%- set needed, left_out = node_ids | list, [] -%}
    {%- for position in range(graph.nodes | length if execute else 0) if position < needed | length -%}
        {%- set id = needed[position] -%}
        {%- do left_out.append(id) if id.startswith(kind ~ '.phenorisk.') and id not in selected_resources -%}
        {%- for parent in graph.nodes[id].depends_on.get('nodes', []) -%}
            {%- do needed.append(parent) if parent in graph.nodes and parent not in needed -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ return(left_out) }}
{%- endmacro %}
