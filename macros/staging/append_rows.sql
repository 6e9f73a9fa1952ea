{% macro append_rows(seed, rows, columns) -%}
    select * from {{ definitions(seed) }}
    union all
    select {% for name in types_of_seed(seed) or columns -%}
        {{ name if name in columns else 'null' }}{{ ', ' if not loop.last }}
    {%- endfor %} from {{ rows }}
{%- endmacro %}
