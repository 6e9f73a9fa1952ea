{# dbt runs a model only after its selected ancestors succeed. If all are selected, every table that
   it reads therefore comes from this one invocation. `check_invocation` vouches for the seeds. #}
{% macro is_selected_with_ancestors(node_id) -%}
    {%- for each in with_ancestors([node_id]) if each.startswith('model.') and each not in selected_resources -%}
        {{ return('false') }}
    {%- endfor -%}
    {{ return('true') }}
{%- endmacro %}
