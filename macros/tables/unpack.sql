{# The small table that a Python model keeps in one column, as rows beside that model's keys. #}
{% macro unpack(relation, column, keys='database_id') -%}
    select {{ keys }}, item.*
    from (select {{ keys }}, {{ explode(column) }} as item from {{ relation }}) as packed
{%- endmacro %}
