{# Tasks that share a person and an index date share one subject, and so one set of features. #}
{% macro same_subject(labels, subjects) -%}
    {{ labels }}.database_id = {{ subjects }}.database_id
    and {{ labels }}.person_id = {{ subjects }}.person_id
    and {{ labels }}.index_date = {{ subjects }}.as_of_date
{%- endmacro %}
