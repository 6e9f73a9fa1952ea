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

{% macro flag_setting(name) -%}
    {%- if execute and var(name) is not boolean -%}
        {%- do stop_with(['Setting ' ~ name ~ ' must be true or false, not ' ~ var(name)]) -%}
    {%- endif -%}
    {{ 'true' if var(name) else 'false' }} as {{ name }}
{%- endmacro %}

{% macro listed_setting(name, column) -%}
    {%- set values = var(name) -%}
    {%- if execute and (values is not sequence or values | reject('integer') | list or values | select('lt', 1) | list) -%}
        {%- do stop_with(['Setting ' ~ name ~ ' must list whole numbers from 1, not ' ~ values]) -%}
    {%- endif -%}
    select 0 as {{ column }} where false
    {%- for value in values if value is integer %} union select {{ value }}{% endfor %}
{%- endmacro %}

{% macro parts_setting() -%}
    {%- set parts, known = var('parts'), ['study', 'discovery', 'screening'] -%}
    {%- if execute and (parts is string or not parts or parts | reject('in', known) | list) -%}
        {%- do stop_with(['Setting parts must list some of [' ~ known | join(', ') ~ '], not ' ~ parts]) -%}
    {%- endif -%}
    {{ text_literal(known | select('in', parts or []) | join(' ')) }} as parts
{%- endmacro %}

{# Whether the `parts` setting asks for this part. The models of a part that is off are disabled. #}
{% macro runs(part) -%}
    {{ return(part in (var('parts') or [])) }}
{%- endmacro %}

{% macro date_setting(name) -%}
    {%- set value = var(name, none) -%}
    {%- if execute and value is not none and not modules.re.fullmatch('[0-9]{4}-[0-9]{2}-[0-9]{2}', value | string) -%}
        {%- do stop_with(['Setting ' ~ name ~ ' must be a date such as 2020-01-31, not ' ~ value]) -%}
    {%- endif -%}
    {{ 'cast(null as date)' if value is none else 'date ' ~ text_literal(value) }} as {{ name }}
{%- endmacro %}

{# The settings of `SCREENING_SETTINGS` in `python/phenorisk/model_files/reading.py`, as it writes them. #}
{% macro screening_label_settings() -%}
    concat_ws(', '
    {%- for name in ['entry_cohort_id', 'diagnosis_cohort_id', 'min_age', 'max_age', 'horizon_days', 'min_follow_up_days', 'max_visit_gap_days', 'abnormal_results'] -%}
        , 'screening_{{ name }}: ' || coalesce(cast(settings.screening_{{ name }} as string), 'null')
    {%- endfor -%}
    )
{%- endmacro %}
