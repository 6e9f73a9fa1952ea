{# Tasks that share a person and an index date share one snapshot, and so one set of features. #}
{% macro same_snapshot(labels, snapshots) -%}
    {{ labels }}.database_id = {{ snapshots }}.database_id
    and {{ labels }}.person_id = {{ snapshots }}.person_id
    and {{ labels }}.index_date = {{ snapshots }}.as_of_date
{%- endmacro %}
