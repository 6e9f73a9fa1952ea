{# The default schema holds only the tables that people query. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- set is_internal = node.name.startswith(('int_', 'stg_')) -%}
    {%- set ending = custom_schema_name or ('seeds' if node.resource_type == 'seed' else 'internal' if is_internal) -%}
    {{ target.schema }}{{ '_' ~ ending | trim if ending }}
{%- endmacro %}
