{# Every result says whether its database is synthetic, and has the rates that its YAML declares.
   `rows` is a CTE's name or a query. #}
{% macro with_database(rows) -%}
    {%- set marked -%}
        select result.*, databases.is_synthetic
        from {{ '(%s)' % rows if 'select' in rows.split() else rows }} as result
        inner join {{ source('omop', 'inputs') }} as databases
            on result.database_id = databases.database_id
    {%- endset -%}
    {{ with_rates(marked) }}
{%- endmacro %}
