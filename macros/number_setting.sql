{# A dbt var as a checked, typed column. #}
{% macro number_setting(name, minimum, maximum=2000000000, type='integer', optional=false) -%}
    {%- set value = var(name, none) -%}
    {%- set is_number = value is integer or (value is float and type == 'double') -%}
    {%- if execute and not (is_number and minimum <= value <= maximum) and not (optional and value is none) -%}
        {%- do stop_with([
            'Setting ' ~ name ~ ' must be a ' ~ ('whole ' if type == 'integer' else '')
            ~ 'number from ' ~ minimum ~ ' to ' ~ maximum ~ ', not ' ~ value
        ]) -%}
    {%- endif -%}
    cast({{ value if is_number else 'null' }} as {{ type }}) as {{ name }}
{%- endmacro %}
