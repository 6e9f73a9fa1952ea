{# A coefficient with an `sd` is that of a z-score. One with none is for one unit. #}
{% macro odds_ratios() -%}
    coefficient,
    case when sd is not null then exp(coefficient) end as odds_ratio_per_sd,
    exp(case when coefficient / coalesce(sd, 1) < 700 then coefficient / coalesce(sd, 1) end) as odds_ratio_per_unit
{%- endmacro %}
