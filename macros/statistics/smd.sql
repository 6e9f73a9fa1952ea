{# The standardised mean difference of a code, cases minus others, from four counts of people.

   With a denominator of zero each group is all or none. If they agree the SMD is 0; if not, the code
   splits them perfectly and the SMD is infinite, so that it passes any threshold. #}
{% macro smd(cases_with, cases, others_with, others) -%}
    {%- set p = '(cast(' ~ cases_with ~ ' as double) / (' ~ cases ~ '))' -%}
    {%- set q = '(cast(' ~ others_with ~ ' as double) / (' ~ others ~ '))' -%}
    coalesce(
        ({{ p }} - {{ q }}) / nullif(sqrt(({{ p }} * (1 - {{ p }}) + {{ q }} * (1 - {{ q }})) / 2), 0),
        case
            when {{ p }} > {{ q }} then cast('inf' as double)
            when {{ p }} < {{ q }} then cast('-inf' as double)
            else 0
        end
    )
{%- endmacro %}

{# More than 1.96 standard errors above 0, where the variance is 1/n1 + 1/n2 + d^2 / 2(n1 + n2)
   (Hedges and Olkin, 1985). Solved for d, so that an infinite SMD passes. #}
{% macro is_beyond_chance(smd, cases, others) -%}
    ({{ smd }} > 0 and {{ smd }} * {{ smd }} * (1 - 1.92e0 / ({{ cases }} + {{ others }})) > 3.84e0 * (1e0 / {{ cases }} + 1e0 / ({{ others }})))
{%- endmacro %}
