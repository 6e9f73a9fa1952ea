{# A fitted model can still lack a test-set figure. #}
{% macro figure_status(fit_status, figure) -%}
    case
        when {{ fit_status }} = 'ok' and {{ figure }} is null then 'the test set lacks cases or non-cases'
        else {{ fit_status }}
    end
{%- endmacro %}
