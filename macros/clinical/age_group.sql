{# The groups of `AGE_GROUPS` in `python/phenorisk/evaluation/figures.py`. #}
{% macro age_group(age) -%}
    case
        when {{ age }} < 18 then 'under 18'
        when {{ age }} < 45 then '18 to 44'
        when {{ age }} < 65 then '45 to 64'
        when {{ age }} < 75 then '65 to 74'
        else '75 or more'
    end
{%- endmacro %}
