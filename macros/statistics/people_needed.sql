{# Riley et al., BMJ 2020: little shrinkage, little optimism and a close overall risk. As they advise
   when nothing is known, the model is taken to explain 15% of the most that Cox and Snell's R2 can. #}
{% macro people_needed_to_fit(n_parameters, risk) -%}
    {%- set most = '(1 - power(%s, 2 * %s) * power(1 - %s, 2 - 2 * %s))' % (risk, risk, risk, risk) -%}
    greatest(
        {{ n_parameters }} / (-0.1e0 * ln(1 - 0.15e0 * {{ most }} / 0.9e0)),
        {{ n_parameters }} / (-0.25e0 * ln(1 - 0.2e0 * {{ most }})),
        power(1.96e0 / 0.05e0, 2) * {{ risk }} * (1 - {{ risk }})
    )
{%- endmacro %}

{# Riley et al., Statistics in Medicine 2021: intervals 0.2 wide for observed over expected, and 0.1
   for the AUROC. #}
{% macro people_needed_to_judge(auroc, risk) -%}
    greatest(
        (1 - {{ risk }}) / ({{ risk }} * power(0.051e0, 2)),
        {{ auroc }} * (1 - {{ auroc }}) * ((1 - {{ auroc }}) / (2 - {{ auroc }}) + {{ auroc }} / (1 + {{ auroc }}))
        / (2 * {{ risk }} * (1 - {{ risk }}) * power(0.0255e0, 2))
    )
{%- endmacro %}

{# Up to two digits, so that it gives no exact count of cases. #}
{% macro rounded_up(size) -%}
    cast(ceil({{ size }} / power(10, floor(log10({{ size }})) - 1)) * power(10, floor(log10({{ size }})) - 1) as bigint)
{%- endmacro %}
