{# dbt runs a model only after its selected ancestors succeed. If all are selected, every table that
   it reads therefore comes from this one invocation. #}
{% macro is_selected_with_ancestors(node_id) -%}
    {%- set needed = [node_id] -%}
    {%- for position in range(graph.nodes | length if execute else 0) -%}
        {%- for parent in (graph.nodes[needed[position]].depends_on.nodes if position < needed | length else []) -%}
            {%- do needed.append(parent) if parent.startswith('model.') and parent not in needed -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ 'false' if needed | reject('in', selected_resources) | list else 'true' }}
{%- endmacro %}
