{# The same on every engine, and whatever the database or task is called. #}
{% macro seeded_hash(purpose, seed, person_id) -%}
    md5(concat('{{ purpose }}:', {{ seed }}, ':', {{ person_id }}))
{%- endmacro %}
