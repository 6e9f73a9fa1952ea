{# Every result says whether its database is synthetic, and has the rates that its YAML declares. #}
{% macro with_database(rows) -%}
    {%- set marked -%}
        select
            {{ rows }}.*,
            databases.is_synthetic
        from {{ rows }}
        inner join {{ source('omop', 'inputs') }} as databases
            on {{ rows }}.database_id = databases.database_id
    {%- endset -%}
    {{ with_rates(marked) }}
{%- endmacro %}
