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

{# The same for a model applied in a database: it is synthetic if either of them is. #}
{% macro with_both_databases(rows) -%}
    {%- set marked -%}
        select
            {{ rows }}.*,
            databases.is_synthetic or origins.is_synthetic as is_synthetic
        from {{ rows }}
        inner join {{ source('omop', 'inputs') }} as databases
            on {{ rows }}.database_id = databases.database_id
        inner join (
            select database_id, bool_or(is_synthetic) as is_synthetic
            from {{ source('omop', 'saved_models') }}
            group by all
            union all
            select database_id, is_synthetic from {{ source('omop', 'inputs') }}
            where not exists (select 1 from {{ source('omop', 'saved_models') }})
        ) as origins
            on {{ rows }}.development_database_id = origins.database_id
    {%- endset -%}
    {{ with_rates(marked) }}
{%- endmacro %}
