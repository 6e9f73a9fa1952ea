{# Both engines would read more spellings, and not the same ones. #}
{% macro fixed_date(text) -%}
    case when {{ matches_pattern(text, "'^[0-9]{4}-[0-9]{2}-[0-9]{2}$'") }} then try_cast({{ text }} as date) end
{%- endmacro %}
