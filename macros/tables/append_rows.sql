{# A seed's rows, then those of `rows`, which has only the given columns. #}
{% macro append_rows(seed, rows, columns) -%}
    {%- set names = adapter.get_columns_in_relation(seed) | map(attribute='name') | list if execute else [] -%}
    select * from {{ seed }}
    union all
    select {% for name in names or columns -%}
        {{ name if name in columns else 'null' }}{{ ', ' if not loop.last }}
    {%- endfor %} from {{ rows }}
{%- endmacro %}
