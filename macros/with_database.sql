{# Every result says whether its database is synthetic. #}
{% macro with_database(rows) -%}
    select
        {{ rows }}.*,
        databases.is_synthetic
    from {{ rows }}
    inner join {{ source('omop', 'inputs') }} as databases
        on {{ rows }}.database_id = databases.database_id
{%- endmacro %}
