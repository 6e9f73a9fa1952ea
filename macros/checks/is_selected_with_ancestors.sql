{# dbt runs a model only after its selected ancestors succeed. If all are selected, every table that
   they read therefore comes from this one invocation. `check_invocation` vouches for the seeds. #}
{% macro is_selected_with_ancestors(node_id) -%}
    {{ return('false' if unselected_ancestors([node_id], 'model') else 'true') }}
{%- endmacro %}
