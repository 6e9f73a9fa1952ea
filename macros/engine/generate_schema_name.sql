{# The default schema holds only the tables that people query. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- if custom_schema_name -%}
        {{ target.schema }}_{{ custom_schema_name | trim }}
    {%- elif node.resource_type == 'seed' -%}
        {{ target.schema }}_seeds
    {%- elif node.name.startswith(('int_', 'stg_')) -%}
        {{ target.schema }}_internal
    {%- else -%}
        {{ target.schema }}
    {%- endif -%}
{%- endmacro %}
