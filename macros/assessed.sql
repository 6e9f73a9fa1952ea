{# One part of the assessments of the study's and the screening models, in their own databases. #}
{% macro assessed(part, keys='database_id, task_id, design_id') -%}
    {{ unpack(ref('int_assessments'), part, keys) }}
    union all
    {{ unpack(ref('int_screening_assessments'), part, keys) }}
{%- endmacro %}

{# Wilson's 95% interval for `part` of `whole`, as two columns. #}
{% macro share_interval(name, part, whole) -%}
    {%- for side, sign in [('lower', '-'), ('upper', '+')] %}
        (({{ part }}) + 1.920729e0 {{ sign }} 1.959964e0 * sqrt(({{ part }}) * (1 - ({{ part }}) / nullif({{ whole }}, 0)) + 0.960365e0))
        / (({{ whole }}) + 3.841459e0) as {{ name }}_{{ side }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
