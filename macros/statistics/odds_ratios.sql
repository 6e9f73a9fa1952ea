{# From the coefficient of a z-score and the standard deviation behind it. #}
{% macro odds_ratios() -%}
    coefficient,
    exp(coefficient) as odds_ratio_per_sd,
    exp(case when coefficient / sd < 700 then coefficient / sd end) as odds_ratio_per_unit
{%- endmacro %}
