{# Whether there are enough people to fit. It reaches logs and shared tables, so it gives no count. #}
{% macro size_status(cases, others) -%}
    case
        when {{ cases }} < settings.min_outcomes
            then concat('too few outcomes (under ', settings.min_outcomes, ')')
        when {{ others }} < settings.min_outcomes
            then concat('too few people without the outcome (under ', settings.min_outcomes, ')')
        else 'ok'
    end
{%- endmacro %}
