{% macro choice_setting(name, choices) -%}
    {%- if execute and var(name) not in choices -%}
        {%- do stop_with(['Setting ' ~ name ~ ' must be ' ~ choices | join(' or ') ~ ', not ' ~ var(name)]) -%}
    {%- endif -%}
    {{ text_literal(var(name)) }} as {{ name }}
{%- endmacro %}
