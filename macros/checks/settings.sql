{% macro require_setting(name, is_valid, wanted) -%}
    {%- do stop_with('Setting %s must %s, not %s' % (name, wanted, var(name, none))) if not is_valid -%}
{%- endmacro %}

{% macro number_setting(name, minimum, maximum=2000000000, type='integer', optional=false) -%}
    {%- set value = var(name, none) -%}
    {%- set is_number = value is integer or (value is float and type == 'double') -%}
    {%- set wanted = 'be a %snumber from %s to %s' % ('whole ' if type == 'integer' else '', minimum, maximum) -%}
    {%- do require_setting(name, (is_number and minimum <= value <= maximum) or (optional and value is none), wanted) -%}
    cast({{ value if is_number else 'null' }} as {{ type }}) as {{ name }}
{%- endmacro %}

{% macro flag_setting(name) -%}
    {%- do require_setting(name, var(name) is boolean, 'be true or false') -%}
    {{ 'true' if var(name) else 'false' }} as {{ name }}
{%- endmacro %}

{% macro choice_setting(name, choices) -%}
    {%- do require_setting(name, var(name) in choices, 'be ' ~ choices | join(' or ')) -%}
    {{ text_literal(var(name)) }} as {{ name }}
{%- endmacro %}

{% macro listed_setting(name, column) -%}
    {%- set values = var(name) -%}
    {%- set is_valid = values is sequence and values | select('integer') | select('ge', 1) | list == values | list -%}
    {%- do require_setting(name, is_valid, 'list whole numbers from 1') -%}
    select 0 as {{ column }} where false
    {%- for value in (values if is_valid else []) %} union select {{ value }}{% endfor %}
{%- endmacro %}

{% macro parts_setting() -%}
    {%- set parts, known = var('parts'), ['study', 'discovery', 'screening'] -%}
    {%- set is_valid = parts and parts is not string and not parts | reject('in', known) | list -%}
    {%- do require_setting('parts', is_valid, 'list some of [%s]' % known | join(', ')) -%}
    {{ text_literal(known | select('in', parts or []) | join(' ')) }} as parts
{%- endmacro %}

{# Whether the `parts` setting asks for this part. The models of a part that is off are disabled. #}
{% macro runs(part) -%}
    {{ return(part in (var('parts') or [])) }}
{%- endmacro %}

{% macro date_setting(name) -%}
    {%- set value = var(name, none) -%}
    {%- set is_valid = value is none or modules.re.fullmatch('[0-9]{4}-[0-9]{2}-[0-9]{2}', value | string) -%}
    {%- do require_setting(name, is_valid, 'be a date such as 2020-01-31') -%}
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
