{# A flat table's people have no index date. #}
{% macro same_snapshot(examples, snapshots) -%}
    {{ examples }}.database_id = {{ snapshots }}.database_id
    and {{ examples }}.person_id = {{ snapshots }}.person_id
    and {{ examples }}.index_date is not distinct from {{ snapshots }}.index_date
    and {{ examples }}.as_of_date is not distinct from {{ snapshots }}.as_of_date
{%- endmacro %}
